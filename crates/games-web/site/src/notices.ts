// Messages: those above the page, and those about a file.

import { button, find, html } from "./dom.js";
import type { Note } from "./views.js";

/** Shows `text` in place of any earlier notice of that topic, perhaps with something to do about it. */
export function notify(
  topic: string,
  text: string,
  remedy?: [label: string, act: () => void],
): void {
  withdraw(topic);
  const notice = html("div", { class: "notice row", id: `notice-${topic}` }, html("p", {}, text));
  if (remedy) {
    notice.append(
      button(remedy[0], () => {
        notice.remove();
        remedy[1]();
      }),
    );
  }
  notice.append(button("Close", () => notice.remove()));
  find("#notices").append(notice);
}

export function withdraw(topic: string): void {
  document.getElementById(`notice-${topic}`)?.remove();
}

export function noteElement({ isError, text, excerpt }: Note): HTMLElement {
  const note = html("div", { class: isError ? "note is-error" : "note" }, text);
  if (excerpt)
    note.append(html("pre", {}, excerpt[0], html("mark", {}, excerpt[1] || " "), excerpt[2]));
  return note;
}
