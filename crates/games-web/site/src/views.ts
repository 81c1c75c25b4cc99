// The JSON that the page's module gives. `../../src/page` and games-view write it.

/** Tiles from the left wall and from the floor. */
export interface Point {
  x: number;
  y: number;
}

export interface Piece extends Point {
  letter: string;
  fate: "stays" | "removed" | "swapped";
  /** How many rows its cell sinks after the fire. */
  fall: number;
}

export interface Scene {
  walls: Point[];
  pipes: Point[];
  blocks: Piece[];
  hand: string;
  player: number;
  route: Point[];
}

export interface Rung {
  words: string;
  badge: [text: string, sort: string] | null;
}

export interface Play {
  name: string;
  scene: Scene;
  flight: Scene | null;
  description: string;
  rungs: Rung[];
  steps: number[];
  isWon: boolean;
}

export interface Solving {
  hint: string;
  bestStep: number | null;
  optimum: number[];
  cost: string | null;
  hand: string;
  target: number;
  hasFrames: boolean;
  inFrames: boolean;
}

export interface View {
  title: string;
  lesson: string;
  facts: [name: string, value: string][];
  goal: string;
  news: string;
  canRedo: boolean;
  isShowing: boolean;
  play: Play | null;
  solving: Solving | null;
}

export interface Entry {
  label: string;
  mark: "solved" | "par" | null;
  isHere: boolean;
}

export type Contents = [heading: string, entries: Entry[]][];

export interface Waiting {
  id: number;
  job: string;
}

export interface Note {
  isError: boolean;
  text: string;
  excerpt: [before: string, cause: string, after: string] | null;
}

export interface Reading {
  cases: [name: string, link: string][];
  notes: Note[];
}

export interface Swatch {
  letter: string;
  paint: string;
  lettering: string;
}

export interface Race {
  players: number;
  squares: Swatch[];
  moves: { player: number; card: Swatch[]; to: number; words: string }[];
  outcome: string;
}
