// Keeping the worker on the search that a table waits for, and showing how that goes.

import { find, part, setText } from "./dom.js";
import { search } from "./solver.js";
import type { Waiting } from "./views.js";
import type { Table } from "./wasm/page.js";

/** A search that ends sooner is not worth a word. */
const QUIET_MS = 500;

const bar = find("#search");
let running: { id: number; cancel(): void; giveUp(why: string): void } | undefined;
let reveal: ReturnType<typeof setTimeout> | undefined;

find("button", bar).addEventListener("click", () => running?.giveUp("you cancelled the search"));

/** Runs what `table` waits for in place of any other search, and calls `onChange` at its end. */
export function attend(table: Table, onChange: () => void): void {
  const text = table.waiting();
  const waiting: Waiting | undefined = text && JSON.parse(text);
  if (!waiting) {
    rest();
    return;
  }
  if (waiting.id === running?.id) return;
  running?.cancel();
  reveal ??= setTimeout(() => {
    bar.hidden = false;
  }, QUIET_MS);
  const giveUp = (why: string) => {
    table.giveUp(why);
    onChange();
  };
  const cancel = search(waiting.job, {
    progress: (expansions) => setText(part(bar, "words"), words(expansions)),
    answer: (answer) => {
      table.deliver(waiting.id, answer);
      onChange();
    },
    failure: giveUp,
  });
  running = { id: waiting.id, cancel, giveUp };
}

export function rest(): void {
  running?.cancel();
  clearTimeout(reveal);
  [running, reveal, bar.hidden] = [undefined, undefined, true];
}

function words(expansions?: number): string {
  if (expansions === undefined) return "Loading the solver";
  return expansions ? `Searching: ${expansions.toLocaleString("en")} positions` : "Searching";
}
