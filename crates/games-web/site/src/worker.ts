// The worker. It gets the solver's module with its first job, and reports until it has the answer.

export interface Order {
  module?: WebAssembly.Module;
  job: string;
}

export type Report = { expansions: number } | { answer: string } | { failure: "load" | "search" };

const REPORT_MS = 200;

let lastReport = 0;

function report(message: Report): void {
  lastReport = performance.now();
  postMessage(message);
}

Object.assign(globalThis, {
  reportProgress(expansions: number): void {
    if (performance.now() - lastReport > REPORT_MS) report({ expansions });
  },
});

addEventListener("message", async ({ data }: MessageEvent<Order>) => {
  let failure: "load" | "search" = "load";
  try {
    // It is fetched afresh whenever this script is.
    const solver: typeof import("./wasm/solver.js") = await import(
      `./wasm/solver.js${location.search}`
    );
    failure = "search";
    if (data.module) await solver.default({ module_or_path: data.module });
    report({ expansions: 0 });
    report({ answer: solver.answer(data.job) });
  } catch {
    report({ failure });
  }
});
