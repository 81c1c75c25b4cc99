// The player's progress, in the browser's storage.

import { App } from "./wasm/page.js";

const KEY = "flipull-progress";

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
    // Safari drops the data of a site that is idle, unless it has asked for this.
    navigator.storage?.persist?.().catch(() => {});
  } catch {
    app.lose_store();
  }
}
