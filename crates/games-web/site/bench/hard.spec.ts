// For `cargo xtask bench --only web`: the time that the worker takes to solve hard.in.

import { data, expect, test } from "../tests/support.js";

const REPEATS = 7;

test("hard.in", async ({ page }) => {
  await page.goto("#solve");
  await expect(page.locator("#editor")).toBeVisible();
  const times = await page.evaluate(
    async ([text, repeats]) => {
      const boot = document.querySelector("script")?.src;
      const [{ App }, { search }] = await Promise.all(
        ["wasm/page.js", "solver.js"].map((file) => import(new URL(file, boot).href)),
      );
      const app = App.start(undefined, 0);
      app.read("hard.in", text, text.length, 1);
      const jobs = Array.from({ length: 50 }, (_, index) => {
        app.handle('"PickCase"', String(index));
        return app.frame().job;
      });
      const times = [];
      while (times.length < repeats) {
        const start = performance.now();
        for (const job of jobs) {
          const solved = await new Promise<string>((answer, failure) =>
            search(job, { answer, failure }),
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
