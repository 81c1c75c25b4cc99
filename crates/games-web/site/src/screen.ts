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
  all("[data-cursor]")[0]?.focus({ preventScroll });
}

/** `send` gets the event of an animation that has ended. */
export function show(html: string, scrollsUp: boolean, send: (event: string) => void): void {
  const [screen, stands] = [
    root.firstElementChild?.id,
    new Map(all("[data-hop]").map((piece) => [piece.id, place(piece)])),
  ];
  isMorphing = true;
  morphdom(root, `<main>${html}</main>`, { onBeforeElUpdated: (old) => old !== typing.control });
  isMorphing = false;
  if (scrollsUp || root.firstElementChild?.id !== screen) scrollTo(0, 0);

  const mayMove = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  const hops = all("[data-hop]").map(
    (piece) => [piece, stands.get(piece.id), place(piece)] as const,
  );
  for (const [piece, from, to] of hops) {
    if (!from || from.join() === to.join()) continue;
    if (piece.matches(".has-moved")) reveal(piece);
    if (mayMove) hop(piece, from, to);
  }
  for (const element of all("[data-animate]").filter((element) => !animated.has(element))) {
    animated.add(element);
    const { animate = "[]", end } = element.dataset;
    const wanted: Parameters<Element["animate"]>[] = mayMove ? JSON.parse(animate) : [];
    const ends = wanted.map((animation) => element.animate(...animation).finished);
    if (end) Promise.allSettled(ends).then(() => element.isConnected && send(end));
  }
}

function place(element: Element): [number, number] {
  const { x, y } = element.getBoundingClientRect();
  return [x + scrollX, y + scrollY];
}

/** Scrolls it into view, clear of the turn that stays at the top. */
function reveal(piece: HTMLElement): void {
  piece.style.scrollMargin = `${(all(".turn")[0]?.offsetHeight ?? 0) + 32}px 0 32px`;
  piece.scrollIntoView({ block: "nearest" });
}

function hop(piece: Element, from: [number, number], [x, y]: [number, number]): void {
  piece.animate(
    { translate: [`${from[0] - x}px ${from[1] - y}px`, "0 0"] },
    { duration: HOP_MS, easing: "ease-in-out" },
  );
}
