// Making and finding elements. Text goes in as text nodes only, so no name can become markup.

type Attributes = Record<string, string | number>;

export const PIECES: Record<string, string> = {
  T: "triangle",
  O: "circle",
  "#": "square",
  X: "cross",
  M: "magic",
  "*": "wildcard",
};

export const HANDS = ["T", "O", "#", "X", "M"];

function filled<T extends Element>(
  element: T,
  attributes: Attributes,
  children: (Node | string)[],
): T {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: (Node | string)[]
) {
  return filled(document.createElement(tag), attributes, children);
}

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Node[]
) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(text: string, onClick: () => void): HTMLButtonElement {
  const made = html("button", { type: "button" }, text);
  made.addEventListener("click", onClick);
  return made;
}

export function find<T extends Element = HTMLElement>(
  selector: string,
  root: ParentNode = document,
): T {
  const found = root.querySelector<T>(selector);
  if (!found) throw new Error(`the page has no ${selector}`);
  return found;
}

export function part<T extends Element = HTMLElement>(root: ParentNode, name: string): T {
  return find<T>(`[data-part="${name}"]`, root);
}

/** A screen reader would say a live region again if it were set to the same text. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** A button that is really disabled would lose the keyboard's focus. */
export function setEnabled(element: Element, isEnabled: boolean): void {
  element.ariaDisabled = String(!isEnabled);
}

export function setCurrent(element: Element, isCurrent: boolean): void {
  element.ariaCurrent = isCurrent ? "true" : null;
}

export function mayAnimate(): boolean {
  return !matchMedia("(prefers-reduced-motion: reduce)").matches;
}

export function randomSeed(): number {
  return Math.floor(Math.random() * 2 ** 32);
}
