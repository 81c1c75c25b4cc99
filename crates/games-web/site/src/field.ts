// The playfield: a picture, and over it a button for each step of the ladder.

import { html, mayAnimate, setCurrent, setText, svg } from "./dom.js";
import { fly, frame, preview } from "./scene.js";
import type { Play } from "./views.js";

export interface Hands {
  /** The mouse has come to a step. */
  point(step: number): void;
  press(step: number): void;
}

export class Field {
  readonly #picture: SVGElement;
  readonly #stage = svg("g");
  readonly #ladder = html("div", { class: "ladder", role: "group", "aria-label": "The ladder" });
  /** From step 1 up. */
  readonly #rungs: HTMLButtonElement[];
  #play: Play | null = null;
  /** The play that the fire in flight leads to. */
  #flying: Play | undefined;

  constructor(root: HTMLElement, hasBadges: boolean, hands: Hands) {
    this.#picture = svg(
      "svg",
      { viewBox: `-3 0 ${hasBadges ? 122 : 110} 123`, role: "img" },
      frame(),
      this.#stage,
    );
    this.#rungs = Array.from({ length: 12 }, (_, index) => {
      const rung = html(
        "button",
        { type: "button" },
        html("span", { class: "number" }, String(index + 1)),
      );
      if (hasBadges) rung.append(html("span", { class: "badge" }));
      rung.addEventListener("click", () => hands.press(index + 1));
      rung.addEventListener("pointermove", (event) => {
        if (event.pointerType === "mouse") hands.point(index + 1);
      });
      return rung;
    });
    this.#ladder.append(...this.#rungs.toReversed());
    root.append(this.#picture, this.#ladder);
  }

  /** Gives the keyboard to the step that the player is on. */
  focus(): void {
    this.#rungs.find((rung) => rung.tabIndex === 0)?.focus({ preventScroll: true });
  }

  show(play: Play | null): void {
    this.#play = play;
    this.#picture.ariaLabel = play?.description ?? "No puzzle yet";
    this.#showLadder(play);
    if (play?.flight && mayAnimate()) {
      this.#flying = play;
      const land = () => {
        if (this.#flying === play) this.#draw();
      };
      fly(this.#stage, play.flight).then(land, land);
    } else if (!this.#flying || play?.description !== this.#flying.description) {
      this.#draw();
    }
  }

  #draw(): void {
    this.#flying = undefined;
    if (this.#play) preview(this.#stage, this.#play.scene);
    else this.#stage.replaceChildren();
  }

  #showLadder(play: Play | null): void {
    const hadFocus = this.#ladder.contains(document.activeElement);
    this.#rungs.forEach((rung, index) => {
      const isHere = index + 1 === (play?.scene.player ?? 1);
      const { words = `Step ${index + 1}`, badge } = play?.rungs[index] ?? {};
      [rung.ariaLabel, rung.tabIndex] = [words, isHere ? 0 : -1];
      setCurrent(rung, isHere);
      const element = rung.querySelector(".badge");
      if (element) {
        setText(element, badge?.[0] ?? "");
        element.className = `badge ${badge?.[1] ?? ""}`;
      }
    });
    if (hadFocus) this.focus();
  }
}
