// The page where a game of Colorville is watched.

import { goTo, record } from "./address.js";
import { find, html, mayAnimate, part, randomSeed, setEnabled, setText } from "./dom.js";
import type { Page } from "./main.js";
import { Opener } from "./opener.js";
import type { Race, Swatch } from "./views.js";
import { readGames, Track } from "./wasm/page.js";

const TURN_MS = 1100;
const HOP_MS = 450;

function painted<T extends HTMLElement>(element: T, { letter, paint, lettering }: Swatch): T {
  Object.assign(element.style, { background: paint, color: lettering });
  element.prepend(letter);
  return element;
}

export function colorvillePage(): Page {
  const root = find("#colorville");
  const opener = new Opener(find("#games-opener"), readGames);
  const [news, watch, slider] = [
    part(root, "news"),
    part(root, "watch"),
    part<HTMLInputElement>(root, "drawn"),
  ];
  let track = Track.dealt(randomSeed());
  let race: Race;
  /** Where pieces stand, from the start on, and the piece of each player. */
  let [stands, pieces]: [HTMLElement[], HTMLElement[]] = [[], []];
  let timer: ReturnType<typeof setInterval> | undefined;

  function layOut(): void {
    try {
      race = JSON.parse(track.race());
    } catch (outcome) {
      race = { players: 0, squares: [], moves: [], outcome: String(outcome) };
    }
    stands = [null, ...race.squares].map(() => html("div", { class: "pieces" }));
    pieces = Array.from({ length: race.players }, (_, index) =>
      html(
        "span",
        { class: "piece", role: "img", "aria-label": `player ${index + 1}` },
        String(index + 1),
      ),
    );
    const squares = stands.map((stand, index) => {
      const swatch = race.squares[index - 1];
      return swatch
        ? painted(html("li", {}, stand), swatch)
        : html("li", { class: "start" }, "Start", stand);
    });
    part(root, "track").replaceChildren(...squares);
    slider.max = String(race.moves.length);
  }

  function show(drawn: number, history: "push" | "replace"): void {
    track.drawn = Math.max(0, Math.min(drawn, race.moves.length));
    const played = race.moves.slice(0, track.drawn);
    const squares = new Map(played.map(({ player, to }) => [player, to]));
    const [last, isOver] = [played.at(-1), track.drawn === race.moves.length];
    pieces.forEach((piece, index) => {
      piece.classList.toggle("has-moved", last?.player === index + 1);
      hop(piece, stands[squares.get(index + 1) ?? 0]);
    });
    part(root, "card").replaceChildren(
      ...(last?.card ?? []).map((swatch) => painted(html("span"), swatch)),
    );
    const words = last?.words ?? (isOver ? "" : "The pieces stand at the start.");
    setText(news, isOver ? `${words} ${race.outcome}`.trim() : words);
    slider.valueAsNumber = track.drawn;
    setEnabled(part(root, "back"), track.drawn > 0);
    setEnabled(part(root, "step"), !isOver);
    if (isOver) pause();
    record(track.link(), history);
  }

  function hop(piece: HTMLElement, stand?: HTMLElement): void {
    if (piece.parentElement === stand) return;
    const from = piece.isConnected && piece.getBoundingClientRect();
    stand?.append(piece);
    if (!from || !mayAnimate()) return;
    const to = piece.getBoundingClientRect();
    piece.animate(
      { translate: [`${from.x - to.x}px ${from.y - to.y}px`, "0 0"] },
      { duration: HOP_MS, easing: "ease-in-out" },
    );
  }

  function pause(): void {
    clearInterval(timer);
    timer = undefined;
    setText(watch, "Watch");
  }

  function stepTo(drawn: number, history: "push" | "replace"): void {
    pause();
    show(drawn, history);
  }

  watch.addEventListener("click", () => {
    if (timer !== undefined) {
      pause();
      return;
    }
    timer = setInterval(() => show(track.drawn + 1, "replace"), TURN_MS);
    setText(watch, "Pause");
    show(track.drawn === race.moves.length ? 0 : track.drawn + 1, "push");
  });
  part(root, "back").addEventListener("click", () => stepTo(track.drawn - 1, "push"));
  part(root, "step").addEventListener("click", () => stepTo(track.drawn + 1, "push"));
  slider.addEventListener("input", () => stepTo(slider.valueAsNumber, "replace"));
  part(root, "deal").addEventListener("click", () => goTo(Track.dealt(randomSeed()).link()));

  return {
    root,
    opener,
    open(link) {
      if (link) track = Track.of(link);
      layOut();
      show(track.drawn, "replace");
      opener.offerCases(part(root, "picker"), track.link());
    },
    close: pause,
  };
}
