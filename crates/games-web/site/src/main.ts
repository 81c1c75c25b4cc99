// Loads the page's module, and opens the page that the address names.

import { address, goTo, record } from "./address.js";
import { colorvillePage } from "./colorville.js";
import { find } from "./dom.js";
import { editorPage } from "./editor.js";
import { notify, withdraw } from "./notices.js";
import { Opener } from "./opener.js";
import { playPage } from "./play.js";
import { solvePage } from "./solve.js";
import load, { pageOf, readPuzzles } from "./wasm/page.js";

export interface Page {
  root: HTMLElement;
  /** What reads a file that is dropped on it. */
  opener?: Opener;
  /** Without a link, it goes on where it was. */
  open?(link?: string): void;
  close?(): void;
}

function start(): void {
  const puzzles = new Opener(find("#puzzles-opener"), readPuzzles);
  const [play, colorville] = [playPage(), colorvillePage()];
  /** By the name in the navigation, and by that in a link. */
  const tabs = new Map([
    ["play", play],
    ["solve", editorPage(puzzles)],
    ["colorville", colorville],
  ]);
  const linked = new Map([...tabs, ["solve", solvePage(puzzles)]]);
  let current: Page | undefined;

  function show(name: string, page: Page, link?: string): void {
    current?.close?.();
    if (current !== page) {
      if (current) current.root.hidden = true;
      page.root.hidden = false;
      scrollTo(0, 0);
    }
    current = page;
    for (const tab of document.querySelectorAll<HTMLAnchorElement>("nav a")) {
      tab.ariaCurrent = tab.hash === `#${name}` ? "page" : null;
    }
    page.open?.(link);
  }

  function follow(): void {
    const link = address() || "play";
    withdraw("link");
    const tab = tabs.get(link);
    try {
      const name = tab ? link : pageOf(link);
      show(name, tab ?? linked.get(name) ?? play, tab ? undefined : link);
    } catch (why) {
      notify("link", String(why));
      record("play", "replace");
      show("play", play);
    }
  }

  async function drop(event: DragEvent): Promise<void> {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    const opener = current?.opener ?? puzzles;
    // The editor is where the faults of a Flipull file show.
    if (!(await opener.open(file)) && opener === puzzles) goTo("solve");
  }

  addEventListener("hashchange", follow);
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", drop);
  find("#loading").remove();
  follow();
}

load({ module_or_path: "wasm/page_bg.wasm" }).then(start, () => {
  notify(
    "load",
    "The game could not be loaded. It needs a browser with WebAssembly, and a web server.",
  );
});
