// Showing the HTML of a frame. Only what has changed is touched, so focus and animations last.

import morphdom from "./morphdom.js";

const HOP_MS = 450;

const root = document.querySelector("main") as HTMLElement;
const animated = new WeakSet<Element>();
let isMorphing = false;

/** The control whose text has been typed, but not yet passed on. A frame leaves it alone. */
export const typing: { control?: HTMLInputElement | HTMLTextAreaElement } = {};

/** Removing an element can make it send events, which are no user's. */
export const isBusy = () => isMorphing;

const all = (selector: string) => [...root.querySelectorAll<HTMLElement>(selector)];

/** Gives the keyboard to the step, cell or entry that the arrow keys move. */
export function focusCursor(preventScroll: boolean): void {
  (all("dialog")[0] ?? root).querySelector<HTMLElement>("[data-cursor]")?.focus({ preventScroll });
}

/** `send` gets the event of an animation that has ended. */
export function show(html: string, scrollsUp: boolean, send: (event: string) => void): void {
  // A piece that is still in the air has got to its square.
  for (const hop of all("[data-hop]").flatMap((piece) => piece.getAnimations())) hop.finish();
  const [screen, stands] = [
    root.firstElementChild?.id,
    new Map(all("[data-hop]").map((piece) => [piece.id, place(piece)])),
  ];
  isMorphing = true;
  morphdom(root, `<main>${html}</main>`, { onBeforeElUpdated: mayUpdate });
  root.querySelectorAll<HTMLDialogElement>("dialog:not([open])").forEach(open);
  isMorphing = false;
  if (scrollsUp || root.firstElementChild?.id !== screen) scrollTo(0, 0);

  const mayMove = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  const moved = all("[data-hop]").filter(
    (piece) => `${stands.get(piece.id)}` !== `${place(piece)}`,
  );
  reveal(moved.find((piece) => piece.matches(".has-moved")) ?? moved[0]);
  for (const piece of mayMove ? moved : []) hop(piece, stands.get(piece.id));
  for (const element of all("[data-animate]").filter((element) => !animated.has(element))) {
    animated.add(element);
    const { animate = "[]", end } = element.dataset;
    const wanted: Parameters<Element["animate"]>[] = mayMove ? JSON.parse(animate) : [];
    const ends = wanted.map((animation) => element.animate(...animation).finished);
    if (end) Promise.allSettled(ends).then(() => element.isConnected && send(end));
  }
}

function mayUpdate(old: HTMLElement, wanted: HTMLElement): boolean {
  if (old instanceof HTMLDialogElement) wanted.toggleAttribute("open", old.open);
  return old !== typing.control;
}

function open(sheet: HTMLDialogElement): void {
  sheet.showModal();
  focusCursor(true);
  sheet.querySelector("[data-cursor]")?.scrollIntoView({ block: "center" });
}

/** Where a piece of Colorville stands on its board, however that is scrolled. */
function place(piece: Element): [number, number] {
  const board = piece.closest("#track") ?? root;
  const [{ x, y }, corner] = [piece.getBoundingClientRect(), board.getBoundingClientRect()];
  return [Math.round(x - corner.x), Math.round(y - corner.y + board.scrollTop)];
}

/** Only the board scrolls, so that the controls stay under the finger. */
function reveal(piece: HTMLElement | undefined): void {
  const [board, square] = [piece?.closest("#track"), piece?.closest("li")];
  if (!board || !square) return;
  const [view, { top, bottom }] = [board.getBoundingClientRect(), square.getBoundingClientRect()];
  if (top < view.top || bottom > view.bottom)
    board.scrollTop += (top + bottom - view.top - view.bottom) / 2;
}

function hop(piece: Element, from: [number, number] | undefined): void {
  if (!from) return;
  const [x, y] = place(piece);
  piece.animate(
    { translate: [`${from[0] - x}px ${from[1] - y}px`, "0 0"] },
    { duration: HOP_MS, easing: "ease-in-out" },
  );
}
