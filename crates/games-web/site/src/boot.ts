// Starts the page, or says why it cannot. It is no module, so it runs even where modules do not.

{
  const SLOW_MS = 15_000;

  const loading = document.getElementById("loading");
  const say = (text: string) => loading?.replaceChildren(text);
  const fail = (text: string) => {
    const retry = Object.assign(document.createElement("button"), { textContent: "Try again" });
    retry.addEventListener("click", () => location.reload());
    loading?.replaceChildren(`${text} `, retry);
  };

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
    import("./main.js")
      .then(
        ({ start }) =>
          start().catch((why) => fail(`The game's WebAssembly module could not be loaded: ${why}`)),
        (why) => fail(`A script of the game could not be loaded: ${why}`),
      )
      .finally(() => clearTimeout(slow));
  }
}
