// The page's address, which follows what is shown.

/** Browsers drop the changes after a hundred or so in a row. So a long row is written when it pauses. */
const MOST_IN_A_ROW = 20;
const PAUSE_MS = 300;
/** The state of an entry that this page has written. */
const OWN = "own";

let [written, timer] = [0, 0];
let waiting: { hash: string; addsEntry: boolean } | undefined;

function write(): void {
  if (!waiting) return;
  try {
    history[waiting.addsEntry ? "pushState" : "replaceState"](OWN, "", waiting.hash);
  } catch {
    // Safari throws where others drop the change.
  }
  if (location.hash === waiting.hash) waiting = undefined;
}

function awaitPause(): void {
  clearTimeout(timer);
  timer = setTimeout(() => {
    written = 0;
    write();
    if (waiting) awaitPause();
  }, PAUSE_MS);
}

export function goTo(address: string, addsEntry: boolean): void {
  waiting = { hash: `#${address}`, addsEntry: addsEntry || waiting?.addsEntry === true };
  if (++written <= MOST_IN_A_ROW) write();
  awaitPause();
}

/** The address that the browser has gone to, and whether this page wrote it. */
export function arrive(): [address: string, isOwn: boolean] {
  [written, waiting] = [0, undefined];
  return [location.hash.slice(1), history.state === OWN];
}
