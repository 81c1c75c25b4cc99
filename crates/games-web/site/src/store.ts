// Saved progress. Nothing that is wrong with it stops the game, and it is never written over unread.

import { notify } from "./notices.js";
import { mergeProgress, progressFault } from "./wasm/page.js";

const KEY = "flipull-progress";

/** All that this page has earned, which a store that is started anew gets at once. */
let earned: string | undefined;

export function load(): string | undefined {
  return guarded(() => {
    const stored = localStorage.getItem(KEY) ?? undefined;
    const fault = stored === undefined ? undefined : progressFault(stored);
    if (fault === undefined) return stored;
    notify(
      "store",
      `Your saved progress cannot be read: ${fault}. You can play, but nothing is saved.`,
      ["Start anew", startAnew],
    );
    return undefined;
  });
}

/** Another tab may have saved since the load, so the store is read again, and added to. */
export function save(progress: string): void {
  earned = progress;
  guarded(() => {
    const merged = mergeProgress(localStorage.getItem(KEY) ?? progress, progress);
    if (merged === undefined) load();
    else localStorage.setItem(KEY, merged);
  });
}

function startAnew(): void {
  guarded(() => localStorage.removeItem(KEY));
  if (earned !== undefined) save(earned);
}

function guarded<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    notify("store", "This browser does not let the page save your progress.");
    return undefined;
  }
}
