// The page where a board is copied from a real screen, or opened from a file.

import { find, HANDS, html, PIECES, part, svg } from "./dom.js";
import type { Page } from "./main.js";
import { noteElement } from "./notices.js";
import type { Opener } from "./opener.js";
import type { Reading } from "./views.js";
import { readSketch } from "./wasm/page.js";

const [WIDTH, HEIGHT, BOARD] = [8, 12, 6];

/** What a cell can hold: its shape, how a stage file writes it, and its key. */
const BRUSHES = [
  { name: "triangle", symbol: "3", key: "t" },
  { name: "circle", symbol: "1", key: "o" },
  { name: "square", symbol: "4", key: "#" },
  { name: "cross", symbol: "2", key: "x" },
  { name: "wildcard", symbol: "5", key: "*" },
  { name: "wall", symbol: "#", key: "w" },
  { name: "pipe", symbol: "|", key: "p" },
  { name: "eraser", symbol: ".", key: "." },
] as const;

type Brush = (typeof BRUSHES)[number];

const [WALL, EMPTY] = [BRUSHES[5], BRUSHES[7]];
const ARROWS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowRight: 1,
  ArrowUp: -WIDTH,
  ArrowDown: WIDTH,
};

function icon(name: string): SVGElement {
  const shape = svg("use", { href: `#${name}` });
  return svg("svg", { viewBox: "0 0 10 10", "aria-hidden": "true" }, shape);
}

/** Radio buttons with these shapes. It returns a way to ask which is picked. */
function choices(group: HTMLElement, names: string[], first: number): () => number {
  const radios = names.map((name, index) => {
    const radio = html("input", {
      type: "radio",
      name: group.dataset.part ?? "",
      "aria-label": name,
      title: name,
    });
    radio.checked = index === first;
    group.append(html("label", { class: "choice" }, icon(name), radio));
    return radio;
  });
  return () => radios.findIndex((radio) => radio.checked);
}

export function editorPage(opener: Opener): Page {
  const root = find("#editor");
  const brush = choices(
    part(root, "brushes"),
    BRUSHES.map(({ name }) => name),
    0,
  );
  const hand = choices(
    part(root, "hands"),
    HANDS.map((letter) => PIECES[letter] ?? ""),
    HANDS.length - 1,
  );
  const target = part<HTMLInputElement>(root, "target");
  /** In the order of a stage file. */
  const contents: Brush[] = [];
  const place = (index: number) => ({
    x: index % WIDTH,
    y: HEIGHT - 1 - Math.floor(index / WIDTH),
  });

  const cells = Array.from({ length: WIDTH * HEIGHT }, (_, index) => {
    const { x, y } = place(index);
    const cell = html("button", {
      type: "button",
      class: x < BOARD && y < BOARD ? "is-board" : "",
    });
    cell.tabIndex = x === 0 && y === 0 ? 0 : -1;
    cell.addEventListener("click", () => {
      const picked = BRUSHES[brush()] ?? EMPTY;
      paint(index, contents[index] === picked ? EMPTY : picked);
    });
    cell.addEventListener("focus", () => {
      for (const other of cells) other.tabIndex = other === cell ? 0 : -1;
    });
    cell.addEventListener("keydown", (event) => press(event, index));
    return cell;
  });

  function paint(index: number, content: Brush): void {
    const { x, y } = place(index);
    contents[index] = content;
    const [name, icons] = content === EMPTY ? ["empty", []] : [content.name, [icon(content.name)]];
    cells[index]?.replaceChildren(...icons);
    cells[index]?.setAttribute("aria-label", `Column ${x + 1}, row ${y + 1}: ${name}`);
    part(root, "faults").replaceChildren();
  }

  function press(event: KeyboardEvent, index: number): void {
    const typed = BRUSHES.find(({ key }) => key === event.key.toLowerCase());
    const move = typed ? 1 : ARROWS[event.key];
    if (move === undefined || event.ctrlKey || event.metaKey) return;
    if (typed) paint(index, typed);
    cells[index + move]?.focus();
    event.preventDefault();
  }

  /** The wall slopes as in most stages. */
  function clear(): void {
    for (const index of cells.keys())
      paint(index, place(index).x + BOARD < place(index).y ? WALL : EMPTY);
  }

  function solve(): void {
    if (!target.reportValidity()) return;
    const rows = contents
      .map(({ symbol }, index) => (index % WIDTH === 0 ? `\n${symbol}` : symbol))
      .join("");
    const playsOut = part<HTMLInputElement>(root, "plays-out").checked;
    const reading: Reading = JSON.parse(
      readSketch(rows, HANDS[hand()] ?? "", target.valueAsNumber, playsOut),
    );
    const first = reading.cases[0];
    part(root, "faults").replaceChildren(...(first ? [] : reading.notes.map(noteElement)));
    if (first) opener.show(reading);
  }

  part(root, "cells").append(...cells);
  part(root, "clear").addEventListener("click", clear);
  part(root, "solve").addEventListener("click", solve);
  clear();
  return { root, opener };
}
