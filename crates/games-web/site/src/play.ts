// The page that plays.

import { button, find, html, part, randomSeed, setCurrent, setEnabled, setText } from "./dom.js";
import type { Page } from "./main.js";
import { Session } from "./session.js";
import { load, save } from "./store.js";
import type { Contents, Entry, View } from "./views.js";
import { Table } from "./wasm/page.js";

const HOW_TO_FIRE = "Pick a step to see its path, and again to fire.";
const MARKS = { solved: ["✓", "solved"], par: ["★", "solved at par"] };

export function playPage(): Page {
  const root = find("#play");
  const [go, dialog] = [part(root, "go"), find<HTMLDialogElement>("dialog", root)];
  const table = Table.playing(load(), randomSeed());
  const session = new Session(root, false, show);

  function show(view: View): void {
    setText(part(root, "title"), view.title.replace(/^Flipull[,:]? /, ""));
    setText(part(root, "lesson"), view.lesson);
    setText(part(root, "goal"), view.goal);
    const isFresh = view.play?.steps.length === 0;
    setText(part(root, "news"), view.news || (isFresh ? HOW_TO_FIRE : ""));
    setText(go, view.play?.isWon ? "Next puzzle" : "Fire");
    setEnabled(find('[data-action="redo"]', root), view.canRedo && !view.play?.isWon);
    const fact = ([name, value]: [string, string]) =>
      html("div", {}, html("dt", {}, name), html("dd", {}, value));
    part(root, "facts").replaceChildren(...view.facts.map(fact));
    const progress = table.takeUnsaved();
    if (progress) save(progress);
  }

  function entry({ label, mark, isHere }: Entry, row: number, column: number): HTMLElement {
    const [sign, words] = mark ? MARKS[mark] : [];
    const opener = button(sign ? `${label} ${sign}` : label, () => {
      dialog.close();
      session.change(() => table.open(row, column));
    });
    if (words) [opener.ariaLabel, opener.className] = [`${label}, ${words}`, "has-mark"];
    setCurrent(opener, isHere);
    return html("li", {}, opener);
  }

  go.addEventListener("click", () => session.act(session.view?.play?.isWon ? "next" : "fire"));
  part(root, "puzzles").addEventListener("click", () => {
    const contents: Contents = JSON.parse(table.contents());
    const chapters = contents.flatMap(([heading, entries], row) => [
      html("h3", {}, heading),
      html(
        "ul",
        { class: "entries" },
        ...entries.map((listed, column) => entry(listed, row, column)),
      ),
    ]);
    part(root, "contents").replaceChildren(...chapters);
    dialog.showModal();
    dialog.querySelector<HTMLElement>("[aria-current]")?.focus();
  });

  return {
    root,
    open(link) {
      if (link && link !== table.link()) table.follow(link);
      session.open(table);
    },
    close() {
      dialog.close();
      session.close();
    },
  };
}
