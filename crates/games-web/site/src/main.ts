// The loop of the page. `App`, in Rust, owns the state: each change goes to it, and the frame that it
// then gives is shown and carried out.

import { arrive, goTo } from "./address.js";
import { listen } from "./input.js";
import { show } from "./screen.js";
import { Searches } from "./searches.js";
import { loadGames, stored, storeGames, sync } from "./store.js";
import type { Update } from "./update.js";
import { locate } from "./version.js";
import load, { App, type Frame } from "./wasm/page.js";

export async function start(): Promise<void> {
  await load({ module_or_path: locate("wasm/page_bg.wasm") });
  const app = App.start(stored(), Math.floor(Math.random() * 2 ** 32));
  let timer: ReturnType<typeof setTimeout> | undefined;

  function tick(): void {
    timer = undefined;
    update(() => app.tick());
  }

  function carryOut(frame: Frame): void {
    const { address, picture, tick_ms } = frame;
    const isStored = storeGames(frame.stores);
    if (address !== undefined) goTo(address, frame.adds_entry);
    if (frame.reloads) location.reload();
    if (picture !== undefined) download(picture, frame.picture_name);
    if (tick_ms === undefined) clearTimeout(timer);
    timer = tick_ms === undefined ? undefined : (timer ?? setTimeout(tick, tick_ms));
    searches.attend(frame.search, frame.job);
    show(frame.html, frame.scrolls_up, (event) => update(() => app.handle(event, "")));
    if (frame.syncs) update(sync);
    if (!isStored) update(() => app.lose_store());
    frame.free();
  }

  const update: Update = (change) => {
    const result = change(app);
    carryOut(app.frame());
    return result;
  };
  const searches = new Searches(update);
  const follow = () => app.open(...arrive());
  const catchUp = (key: string | null) => {
    loadGames(app, key);
    update(sync);
  };

  listen(update, () => searches.cancel());
  addEventListener("popstate", () => update(follow));
  addEventListener("storage", ({ key }) => catchUp(key));
  // A page that Back has woken heard of no change meanwhile.
  addEventListener("pageshow", (event) => event.persisted && catchUp(null));
  loadGames(app, null);
  follow();
  update(sync);
}

function download(picture: string, name: string): void {
  const href = URL.createObjectURL(new Blob([picture], { type: "image/svg+xml" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
