// The page that rates every step, and steps through the optimum.

import { goTo } from "./address.js";
import { button, find, HANDS, html, PIECES, part, setCurrent, setEnabled, setText } from "./dom.js";
import type { Page } from "./main.js";
import type { Opener } from "./opener.js";
import { Session } from "./session.js";
import type { Play, Solving, View } from "./views.js";
import { Table } from "./wasm/page.js";

export function solvePage(opener: Opener): Page {
  const root = find("#solve");
  const [best, optimum] = [part(root, "best"), part(root, "optimum")];
  const [hand, unit] = [
    part<HTMLSelectElement>(root, "hand"),
    part<HTMLSelectElement>(root, "unit"),
  ];
  const target = part<HTMLInputElement>(root, "target");
  const session = new Session(root, true, show);
  let table: Table | undefined;

  function show({ play, solving, goal }: View): void {
    if (!play || !solving) return;
    setText(part(root, "title"), play.name);
    setText(part(root, "news"), solving.hint);
    setText(part(root, "cost"), solving.cost ? `The optimum: ${solving.cost}` : "");
    part(root, "cost").hidden = !solving.cost;
    const counted = solving.inFrames ? "frames" : "fires";
    setText(
      part(root, "legend"),
      `${goal} Each step shows the ${counted} of the best win that starts with it. Tap one twice to play on from there.`,
    );
    setEnabled(best, solving.bestStep !== null);
    showOptimum(play, solving);
  }

  function showOptimum({ steps }: Play, solving: Solving): void {
    if (optimum.dataset.steps !== solving.optimum.join()) {
      optimum.dataset.steps = solving.optimum.join();
      const chip = (step: number, index: number) => {
        const made = button(String(step), () =>
          session.change((table) => table.followOptimum(index + 1)),
        );
        made.ariaLabel = `Fire ${index + 1}, from step ${step}`;
        return html("li", {}, made);
      };
      optimum.replaceChildren(...solving.optimum.map(chip));
    }
    const isOnIt = steps.every((step, index) => step === solving.optimum[index]);
    optimum.querySelectorAll("button").forEach((chip, index) => {
      chip.classList.toggle("is-played", isOnIt && index < steps.length);
      setCurrent(chip, isOnIt && index + 1 === steps.length);
    });
  }

  function changeTerms(): void {
    const link =
      target.reportValidity() &&
      table?.linkWith(hand.value, target.valueAsNumber, unit.value === "frames");
    if (link) goTo(link);
  }

  function savePicture(): void {
    const address = URL.createObjectURL(
      new Blob([table?.picture() ?? ""], { type: "image/svg+xml" }),
    );
    html("a", { href: address, download: `${session.view?.play?.name || "flipull"}.svg` }).click();
    setTimeout(() => URL.revokeObjectURL(address), 60_000);
  }

  hand.append(...HANDS.map((letter) => html("option", { value: letter }, PIECES[letter] ?? "")));
  for (const control of [hand, target, unit]) control.addEventListener("change", changeTerms);
  part(root, "save").addEventListener("click", savePicture);
  best.addEventListener("click", () => {
    const step = session.view?.solving?.bestStep;
    if (step)
      session.change((table) => {
        table.climb(step);
        table.act("fire");
      });
  });

  return {
    root,
    opener,
    open(link = "") {
      table?.free();
      table = Table.solving(link);
      session.open(table);
      opener.offerCases(part(root, "picker"), link);
      const terms = session.view?.solving;
      if (!terms) return;
      [hand.value, target.valueAsNumber, unit.value] = [
        terms.hand,
        terms.target,
        terms.inFrames ? "frames" : "fires",
      ];
      part(root, "unit-label").hidden = !terms.hasFrames;
    },
    close: () => session.close(),
  };
}
