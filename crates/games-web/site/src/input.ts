// Passing clicks, keys and files on to the app. An element holds its events in `data-` attributes.

import { isStray } from "./double-tap.js";
import { focusCursor, isBusy, typing } from "./screen.js";
import type { Update } from "./update.js";
import { App } from "./wasm/page.js";

/** The controls whose value is passed on when the typing ends. */
const TYPED = 'textarea, input[type="text"]';

const closest = ({ target }: Event, selector: string) =>
  target instanceof Element ? target.closest<HTMLInputElement>(selector) : null;

/** The browser's decoder takes UTF-8, or UTF-16 with its byte-order mark. */
const textOf = (file: Blob) =>
  new Promise<string | undefined>((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(reader.result?.toString());
    reader.readAsText(file);
  });

export function listen(update: Update, cancelSearch: () => void): void {
  const chooser = document.getElementById("chooser") as HTMLInputElement;
  let pointed: string | undefined;
  /** A frame between a press and its release could move the control away, so the typing waits. */
  let isPressing = false;
  /** Whether the app took the last key. */
  let hasMeaning = false;

  /** Tells whether the value was taken. */
  function send(event: string | undefined, value = ""): boolean {
    return event === undefined || isBusy() || update((app) => app.handle(event, value));
  }

  function endTyping(): boolean {
    const { control } = typing;
    typing.control = undefined;
    return send(control?.dataset.change, control?.value);
  }

  async function read(files: File[]): Promise<void> {
    const [first] = files;
    if (!first) return;
    const text = await textOf(first.slice(0, App.bytes_to_read()));
    update((app) => app.read(first.name, text, first.size, files.length));
  }

  addEventListener("click", (event) => {
    if (isStray(event)) return event.preventDefault();
    const control = closest(event, "[data-click], [data-choose], [data-cancel]");
    // With a modifier, a link opens in a new tab.
    if (!control || (control.matches("a") && (event.ctrlKey || event.metaKey || event.shiftKey)))
      return;
    event.preventDefault();
    const { click, choose, cancel } = control.dataset;
    // The press was meant for what was typed, and not for the value that stays if that is refused.
    if (!endTyping()) return;
    if (choose !== undefined) chooser.click();
    if (cancel !== undefined) cancelSearch();
    send(click);
    // Space fires, so it must not find a button that was only clicked.
    if (event.detail > 0 || !control.isConnected) focusCursor(true);
  });

  addEventListener("mousedown", (event) => {
    isPressing = !closest(event, `${TYPED}, select`);
  });
  addEventListener("mouseup", () => {
    isPressing = false;
    setTimeout(() => typing.control === document.activeElement || endTyping());
  });
  addEventListener("input", (event) => {
    const control = closest(event, "input, textarea");
    if (control?.matches(TYPED)) typing.control = control;
    send(control?.dataset.input, control?.value);
  });
  addEventListener("change", (event) => {
    const control = closest(event, "[data-change]");
    const [change, value] = control?.matches(TYPED)
      ? []
      : [control?.dataset.change, control?.value];
    if (!isPressing) endTyping();
    send(change, value);
  });
  addEventListener("focusin", (event) => send(closest(event, "[data-focus]")?.dataset.focus));
  addEventListener("focusout", ({ target }) => {
    if (target === typing.control && !isPressing) endTyping();
  });

  // The browser closes a sheet by itself, as for Android's Back.
  addEventListener("close", (event) => send(closest(event, "dialog")?.dataset.close), true);

  const aim = (event: PointerEvent) => {
    if (event.pointerType !== "mouse") return;
    const holder = closest(event, "[data-point]");
    const point = holder?.dataset.point ?? document.getElementById("field")?.dataset.leave;
    // After a fire the app has forgotten the mouse, which may not have moved.
    if (point !== pointed || (holder && event.type === "pointerdown")) send(point);
    pointed = point;
  };
  addEventListener("pointermove", aim);
  addEventListener("pointerdown", aim);

  addEventListener("keydown", (event) => {
    // AltGr and Option type `#` and `?` on many layouts.
    const isShortcut = event.getModifierState("AltGraph")
      ? false
      : event.metaKey || event.ctrlKey || (event.altKey && event.key !== "#");
    const isPress = [" ", "Enter"].includes(event.key);
    const pressesButton = isPress && closest(event, "a, button");
    const isTaken =
      ["Shift", "AltGraph", "Tab"].includes(event.key) || closest(event, "input, select, textarea");
    if (isShortcut || pressesButton || isTaken) return;
    pointed = undefined;
    // A key that is held down over the winning fire must not go on to the next puzzle.
    if (!(isPress && event.repeat)) hasMeaning = update((app) => app.press(event.key, event.code));
    if (hasMeaning) {
      event.preventDefault();
      focusCursor(false);
    }
  });

  chooser.addEventListener("change", async () => {
    await read([...(chooser.files ?? [])]);
    chooser.value = "";
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length > 0) event.preventDefault();
    read(files);
  });
}
