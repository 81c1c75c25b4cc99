// The worker. It gets the solver's module with its first job, and reports until it has the answer.

import load, { answer } from "./wasm/solver.js";

export interface Order {
  module?: WebAssembly.Module;
  job: string;
}

export type Report = { expansions: number } | { answer: string } | { failure: string };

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
  try {
    if (data.module) await load({ module_or_path: data.module });
    report({ expansions: 0 });
    report({ answer: answer(data.job) });
  } catch (failure) {
    report({ failure: String(failure) });
  }
});
