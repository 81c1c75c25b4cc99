// This version of the site: where its files are, keeping them, and whether the server has another.

/** The address of one of its files. */
export const locate = (file: string) => new URL(file, import.meta.url);

/** A browser that offers no service worker loads the site anew each time. */
export function keepOffline(): void {
  navigator.serviceWorker?.register("service-worker.js").catch(() => {});
}

export async function isOutdated(): Promise<boolean> {
  const index = await fetch(locate(".."), { cache: "no-cache" }).catch(() => undefined);
  const folder = (text = "") => /\w+\/boot\.js/.exec(text)?.[0];
  const newest = folder(await index?.text());
  return newest !== undefined && newest !== folder(locate("boot.js").href);
}
