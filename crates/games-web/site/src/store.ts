// The player's marks and games, in the browser's storage.

import { App } from "./wasm/page.js";

const KEY = "flipull-progress";
const HAS_ASKED = "flipull-asked-to-persist";

export function stored(): string | undefined {
  try {
    return localStorage.getItem(KEY) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Gives `app` the stored marks, and stores its own. */
export function sync(app: App): void {
  try {
    const old = localStorage.getItem(KEY);
    const text = app.sync(old);
    if (text === undefined) return;
    if (old !== null && !App.can_read(old)) {
      const key = `${KEY}-${new Date().toISOString()}`;
      localStorage.setItem(key, old);
      app.keep_copy(key);
    }
    localStorage.setItem(KEY, text);
    askToPersist();
  } catch {
    app.lose_store();
  }
}

/** A browser may drop the data of a site that has not asked for this. Firefox then asks the player. */
function askToPersist(): void {
  if (localStorage.getItem(HAS_ASKED) !== null) return;
  localStorage.setItem(HAS_ASKED, "yes");
  navigator.storage?.persist?.().catch(() => {});
}

/** Gives `app` the game under the key that has `changed`, or else all. */
export function loadGames(app: App, changed: string | null): void {
  try {
    const keys = changed === null ? Object.keys(localStorage) : [changed];
    for (const key of keys.filter((key) => key.startsWith(App.game_prefix())))
      app.load(key, localStorage.getItem(key) ?? "");
  } catch {
    app.lose_store();
  }
}

/** Makes the `changes` of a frame, and tells whether the browser allowed that. */
export function storeGames(changes: string): boolean {
  try {
    for (const [key, text] of JSON.parse(changes) as [string, string | null][]) {
      if (text === null) localStorage.removeItem(key);
      else localStorage.setItem(key, text);
    }
    return true;
  } catch {
    return false;
  }
}
