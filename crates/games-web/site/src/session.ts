// A table on its page: the field, the buttons and keys, the address and the searches.

import { record } from "./address.js";
import { find, part, setEnabled } from "./dom.js";
import { Field } from "./field.js";
import { attend, rest } from "./searches.js";
import type { View } from "./views.js";
import type { Table } from "./wasm/page.js";

const TICK_MS = 25;

export class Session {
  readonly #root: HTMLElement;
  readonly #field: Field;
  readonly #show: (view: View, table: Table) => void;
  /** Only while its page is open. */
  #table: Table | undefined;
  #view: View | undefined;
  #link: string | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  /** `show` fills in the rest of the page. */
  constructor(root: HTMLElement, hasBadges: boolean, show: (view: View, table: Table) => void) {
    this.#root = root;
    this.#show = show;
    const isOn = (step: number) => step === this.#view?.play?.scene.player;
    this.#field = new Field(part(root, "field"), hasBadges, {
      point: (step) => {
        if (!isOn(step) && !this.#view?.isShowing) this.change((table) => table.climb(step));
      },
      press: (step) => this.change((table) => (isOn(step) ? table.act("fire") : table.climb(step))),
    });
    for (const control of root.querySelectorAll<HTMLElement>("[data-action]")) {
      control.addEventListener("click", () => this.act(control.dataset.action ?? ""));
    }
    addEventListener("keydown", (event) => this.#press(event));
  }

  get view(): View | undefined {
    return this.#view;
  }

  get table(): Table | undefined {
    return this.#table;
  }

  open(table: Table): void {
    this.#table = table;
    this.#link = undefined;
    this.#refresh("replace");
  }

  close(): void {
    this.#table = undefined;
    clearTimeout(this.#timer);
    rest();
  }

  change(change: (table: Table) => void): void {
    if (this.#table) change(this.#table);
    this.#refresh("push");
  }

  act(action: string): void {
    this.change((table) => table.act(action));
  }

  #refresh(history: "push" | "replace"): void {
    const table = this.#table;
    if (!table) return;
    const view: View = JSON.parse(table.view());
    this.#view = view;
    const link = table.link();
    // An answer may come just after Back, and must not write the old position over that one.
    if (link && link !== this.#link) record(link, history);
    this.#link = link;

    this.#field.show(view.play);
    this.#root.classList.toggle("is-won", view.play?.isWon ?? false);
    const hasFired = (view.play?.steps.length ?? 0) > 0;
    for (const action of ["undo", "restart"])
      setEnabled(find(`[data-action="${action}"]`, this.#root), hasFired);
    this.#show(view, table);

    attend(table, () => this.#refresh("push"));
    clearTimeout(this.#timer);
    if (view.isShowing) {
      this.#timer = setTimeout(() => {
        table.tick();
        this.#refresh("replace");
      }, TICK_MS);
    }
  }

  #press(event: KeyboardEvent): void {
    const target = event.target instanceof Element ? event.target : document.body;
    const isTaken =
      event.ctrlKey ||
      event.metaKey ||
      event.altKey ||
      target.closest("input, select, textarea, dialog");
    if (!this.#table || isTaken) return;
    if (event.key === "ArrowUp" || event.key === "ArrowDown") {
      this.act(event.key === "ArrowUp" ? "up" : "down");
      this.#field.focus();
    } else if ((event.key === " " || event.key === "Enter") && !target.closest("a, button")) {
      this.act("fire");
    } else if (event.key === "Escape") {
      this.act("dismiss");
    } else {
      const control = this.#root.querySelector<HTMLElement>(
        `[aria-keyshortcuts="${CSS.escape(event.key.toLowerCase())}"]`,
      );
      if (!control) return;
      this.#field.focus();
      control.click();
    }
    event.preventDefault();
  }
}
