// The second half of a double tap must not act on a button that the first has put under the finger.

const WITHIN_MS = 400;
const WITHIN_PIXELS = 40;

let last: { x: number; y: number; time: number; control: string } | undefined;
let isTouch = false;

addEventListener("pointerdown", (event) => {
  isTouch = event.pointerType !== "mouse";
});

/** What a user takes the control at a point to be. */
function controlAt(x: number, y: number): string {
  const control = document.elementFromPoint(x, y)?.closest<HTMLElement>("button, [data-click]");
  const name = control?.matches("button") ? control.textContent : control?.dataset.click;
  return `${control?.closest("main > *")?.id} ${name}`;
}

/** To be asked of every click, before it has any effect. */
export function isStray({ x, y, detail, timeStamp: time }: MouseEvent): boolean {
  // A key made it.
  if (detail === 0) return false;
  if (last && controlAt(last.x, last.y) !== last.control) {
    // Browsers count a mouse's clicks, but not all count taps.
    const isNear = Math.hypot(x - last.x, y - last.y) < WITHIN_PIXELS;
    if (isTouch ? isNear && time - last.time < WITHIN_MS : detail > 1) return true;
  }
  last = { x, y, time, control: controlAt(x, y) };
  return false;
}
