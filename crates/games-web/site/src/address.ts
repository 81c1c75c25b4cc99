// The address, which holds the position.

export function address(): string {
  return location.hash.slice(1);
}

/** Writes `link` without opening it. Back returns to the address before, unless it is replaced. */
export function record(link: string, how: "push" | "replace"): void {
  if (link === address()) return;
  try {
    history[how === "push" ? "pushState" : "replaceState"](null, "", `#${link}`);
  } catch {
    // Browsers refuse many changes in a row. The next one catches up.
  }
}

export function goTo(link: string): void {
  location.hash = link;
}
