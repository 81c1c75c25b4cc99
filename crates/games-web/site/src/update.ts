import type { App } from "./wasm/page.js";

/** Makes a change to the app, and then shows and carries out the frame that it gives. */
export type Update = <T>(change: (app: App) => T) => T;
