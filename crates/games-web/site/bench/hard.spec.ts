// For `cargo xtask bench --only web`: the time that the worker takes to solve hard.in.

import { data, expect, test } from "../tests/support.js";

const REPEATS = 7;

test("hard.in", async ({ page }) => {
  await page.goto("#solve");
  await expect(page.locator("#editor")).toBeVisible();
  const times = await page.evaluate(
    async ([text, repeats]) => {
      const [{ readPuzzles, Table }, { search }] = await Promise.all(
        ["wasm/page.js", "solver.js"].map((file) => import(new URL(file, location.href).href)),
      );
      const { cases } = JSON.parse(readPuzzles(new TextEncoder().encode(text), ""));
      const jobs = cases.map(([, link]: string[]) => JSON.parse(Table.solving(link).waiting()).job);
      const times = [];
      while (times.length < repeats) {
        const start = performance.now();
        for (const job of jobs) {
          const solved = await new Promise<string>((answer, failure) =>
            search(job, { answer, failure, progress() {} }),
          );
          if (!solved.includes("optimal")) throw new Error(solved);
        }
        times.push(performance.now() - start);
      }
      return times.sort((a, b) => a - b);
    },
    [data("flipull/hard.in"), REPEATS] as const,
  );
  console.log(`milliseconds: ${times[Math.floor(REPEATS / 2)]}`);
});
