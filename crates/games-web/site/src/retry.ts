// The button "Try again" of a page that does not start. `pack.js` puts this script inside the index, so that
// it is there even if no other file is.

{
  const PATIENCE_MS = 15_000;

  const retry = document.getElementById("retry") as HTMLButtonElement;
  addEventListener(
    "error",
    ({ target }) => target instanceof HTMLScriptElement && retry.removeAttribute("hidden"),
    true,
  );
  // A reload alone would take a bad answer from the browser's cache again.
  retry.addEventListener("click", () => {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const files = performance.getEntriesByType("resource");
    const fresh = files.map(({ name }) => fetch(name, { cache: "reload", signal }));
    Promise.allSettled(fresh).then(() => location.reload());
    retry.parentElement?.replaceChildren("Loading the game...");
  });
}
