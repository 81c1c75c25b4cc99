// Drawing a scene, and showing a fire. A tile is 10 units wide.

import { PIECES, svg } from "./dom.js";
import type { Piece, Point, Scene } from "./views.js";

const TILE_MS = 38;
const POP_MS = 160;
const RETURN_MS = 240;

/** The columns of the held block and of the ladder. */
const [HAND_X, LADDER_X] = [8, 9];

const corner = ({ x, y }: Point) => `translate(${10 * x}px, ${110 - 10 * y}px)`;
const middle = ({ x, y }: Point) => `${10 * x + 5},${115 - 10 * y}`;
const handOf = (scene: Scene): Point => ({ x: HAND_X, y: scene.player - 1 });

function placed<T extends SVGElement>(element: T, point: Point): T {
  element.style.transform = corner(point);
  return element;
}

const shape = (name: string, point: Point) =>
  placed(svg("use", { href: `#${PIECES[name] ?? name}` }), point);

/** The wall, the floor and the ladder. */
export function frame(): SVGElement {
  const rungs = Array.from({ length: 12 }, (_, step) => `M91.5 ${10 * step + 9.5}h7`).join("");
  return svg(
    "g",
    {},
    svg("path", { class: "brick", d: "M-3 0h3v120h130v3H-3z" }),
    svg("path", { class: "rails", d: `M91.5 0v120M98.5 0v120${rungs}` }),
  );
}

/** Draws `scene` into `stage`, and returns the elements of the hand and of each block. */
function draw(stage: SVGElement, scene: Scene): [SVGElement, [Piece, SVGElement][]] {
  const blocks = scene.blocks.map((block): [Piece, SVGElement] => [
    block,
    shape(block.letter, block),
  ]);
  const hand = shape(scene.hand, handOf(scene));
  stage.replaceChildren(
    ...scene.walls.map((point) => shape("wall", point)),
    ...scene.pipes.map((point) => shape("pipe", point)),
    ...blocks.map(([, element]) => element),
    shape("blob", { x: LADDER_X, y: scene.player - 1 }),
    hand,
  );
  return [hand, blocks];
}

/** Draws `scene` with the path of its fire. */
export function preview(stage: SVGElement, scene: Scene): void {
  const [hand, blocks] = draw(stage, scene);
  if (scene.route.length === 0) return;
  const isLevel = scene.route[0]?.y === scene.player - 1;
  const points = (isLevel ? [handOf(scene), ...scene.route] : scene.route).map(middle).join(" ");
  hand.before(svg("polyline", { class: "path", points }));
  for (const [block, element] of blocks) {
    if (block.fate === "removed") element.classList.add("removed");
    if (block.fate === "swapped") {
      hand.before(
        element,
        placed(svg("rect", { class: "swap", width: 10, height: 10, rx: 2 }), block),
      );
    }
  }
}

/** The block flies, the swapped one comes to the hand, and the pile falls. */
export function fly(stage: SVGElement, scene: Scene): Promise<unknown> {
  const [fired, blocks] = draw(stage, scene);
  const [hand, landing] = [handOf(scene), scene.route.length * TILE_MS];
  const move = (element: Element, points: Point[], timing: KeyframeAnimationOptions) =>
    element.animate(
      points.map((point) => ({ transform: corner(point) })),
      { fill: "forwards", ...timing },
    );
  const settle = { delay: landing, duration: RETURN_MS, easing: "ease-in" };
  const fall = (element: Element, from: Piece) =>
    move(element, [from, { x: from.x, y: from.y - from.fall }], settle);
  const comeBack = (element: Element, from: Point) => {
    const top = { x: (from.x + hand.x) / 2, y: Math.min(11, Math.max(from.y, hand.y) + 2) };
    stage.append(element);
    return move(element, [from, top, hand], { ...settle, easing: "ease-in-out" });
  };

  move(fired, [hand, ...scene.route], { duration: landing });
  const swapped = scene.blocks.find((block) => block.fate === "swapped");
  for (const [block, element] of blocks) {
    if (block.fate === "removed") {
      const passed = scene.route.findIndex(({ x, y }) => x === block.x && y === block.y);
      element.animate(
        { opacity: 0 },
        { delay: passed * TILE_MS, duration: POP_MS, fill: "forwards" },
      );
    } else if (block === swapped) {
      comeBack(element, block);
    } else {
      fall(element, block);
    }
  }
  const last = swapped ? fall(fired, swapped) : comeBack(fired, scene.route.at(-1) ?? hand);
  return last.finished;
}
