// Opening a pasted, chosen or dropped file, and picking one of its cases.

import { goTo } from "./address.js";
import { find, html, part } from "./dom.js";
import { noteElement } from "./notices.js";
import type { Reading } from "./views.js";

/** More than any list of cases that a person picks from. Reading it takes a fraction of a second. */
const MOST_BYTES = 16 << 20;

/** All that a link says but its moves and terms, so that a case is known while it is played. */
function caseOf(link: string): string {
  const pairs = new URLSearchParams(link);
  return [pairs.get("name"), pairs.get("puzzle"), pairs.get("game")].join("\n");
}

export class Opener {
  readonly #notes: HTMLElement;
  readonly #read: (bytes: Uint8Array, stem: string) => string;
  #reading: Reading = { cases: [], notes: [] };
  #picked = 0;

  constructor(root: HTMLElement, read: (bytes: Uint8Array, stem: string) => string) {
    this.#notes = part(root, "notes");
    this.#read = read;
    const [text, chooser] = [
      find<HTMLTextAreaElement>("textarea", root),
      find<HTMLInputElement>("input", root),
    ];
    part(root, "read").addEventListener("click", () => this.open(new File([text.value], "pasted")));
    part(root, "choose").addEventListener("click", () => chooser.click());
    chooser.addEventListener("change", async () => {
      if (chooser.files?.[0]) await this.open(chooser.files[0]);
      chooser.value = "";
    });
  }

  /** As `show`, for what `file` holds. */
  async open(file: File): Promise<boolean> {
    const refused = (text: string): Reading => ({
      cases: [],
      notes: [{ isError: true, text, excerpt: null }],
    });
    const read = (bytes: ArrayBuffer): Reading =>
      JSON.parse(this.#read(new Uint8Array(bytes), file.name.replace(/(.)\.[^.]*$/, "$1")));
    return this.show(
      file.size > MOST_BYTES
        ? refused("The page reads files of at most 16 MiB. The command has no such limit.")
        : await file.arrayBuffer().then(read, () => refused("The file cannot be read.")),
    );
  }

  /** Goes to the first case of `reading`, and tells whether it has one. */
  show(reading: Reading): boolean {
    [this.#reading, this.#picked] = [reading, 0];
    const first = this.#reading.cases[0];
    this.#notes.replaceChildren(...(first ? [] : this.#reading.notes.map(noteElement)));
    if (first) goTo(first[1]);
    else this.#notes.scrollIntoView({ block: "nearest" });
    return first !== undefined;
  }

  /** If `link` is to a case of the last file, fills `picker` with its cases and its notes. */
  offerCases(picker: HTMLElement, link: string): void {
    const { cases, notes } = this.#reading;
    const here = caseOf(link);
    const isHere = (listed?: [string, string]) =>
      listed !== undefined && caseOf(listed[1]) === here;
    const index = isHere(cases[this.#picked]) ? this.#picked : cases.findIndex(isHere);
    const hadFocus = picker.contains(document.activeElement);
    picker.replaceChildren(...(index < 0 ? [] : notes.map(noteElement)));
    if (index < 0 || cases.length < 2) return;

    const list = html(
      "select",
      {},
      ...cases.map(([name], number) => html("option", {}, `${number + 1}: ${name}`)),
    );
    list.selectedIndex = index;
    list.addEventListener("change", () => {
      this.#picked = list.selectedIndex;
      goTo(cases[this.#picked]?.[1] ?? link);
    });
    picker.prepend(html("label", {}, "Case", list));
    if (hadFocus) list.focus();
  }
}
