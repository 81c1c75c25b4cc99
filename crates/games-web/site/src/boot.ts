// Starts the page, or says why it cannot. It is no module, so it runs even where modules do not.

{
  const SLOW_MS = 15_000;
  const STYLES = ["base.css", "screens.css", "field.css", "colorville.css"];

  const folder = (document.currentScript as HTMLScriptElement).src;
  const loading = document.getElementById("loading");
  const say = (text: string) => loading?.replaceChildren(text);
  const retry = document.getElementById("retry") as HTMLButtonElement;
  const fail = (text: string) => {
    retry.hidden = false;
    loading?.replaceChildren(`${text} `, retry);
  };
  const style = (name: string) =>
    new Promise((onload, reject) => {
      const [href, onerror] = [new URL(name, folder), () => reject(name)];
      const link = document.createElement("link");
      document.head.append(Object.assign(link, { rel: "stylesheet", href, onload, onerror }));
    });
  const loaded = <T>(what: string, part: Promise<T>) =>
    part.catch((why) => Promise.reject(`${what} could not be loaded: ${why}`));

  if (location.protocol === "file:") {
    say(
      "The page was opened as a file, and browsers run it only from a web server. " +
        "`cargo xtask web --serve` starts one.",
    );
  } else if (typeof WebAssembly === "undefined") {
    say("The game needs WebAssembly, which this browser lacks or has turned off.");
  } else {
    say("Loading the game...");
    const slow = setTimeout(fail, SLOW_MS, "The game's download is slow, or has stalled.");
    Promise.all([
      loaded("A script of the game", import("./main.js")),
      loaded("A style sheet", Promise.all(STYLES.map(style))),
    ])
      .then(([{ start }]) => loaded("The game's WebAssembly module", start()))
      .catch(fail)
      .finally(() => clearTimeout(slow));
  }
}
