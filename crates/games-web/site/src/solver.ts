// Running one search at a time in a worker. A search is cancelled by ending its worker.

import type { Order, Report } from "./worker.js";

export interface Listener {
  /** `expansions` is missing while the solver loads. */
  progress(expansions?: number): void;
  answer(answer: string): void;
  failure(why: string): void;
}

let module: Promise<WebAssembly.Module> | undefined;
let idle: Worker | undefined;

function loaded(): Promise<WebAssembly.Module> {
  module ??= fetch("wasm/solver_bg.wasm", { priority: "low" })
    .then((response) => response.arrayBuffer())
    .then((bytes) => WebAssembly.compile(bytes));
  // The next search tries again.
  module.catch(() => {
    module = undefined;
  });
  return module;
}

/** Starts `job`, and returns a way to cancel it. After that, `listener` hears nothing. */
export function search(job: string, listener: Listener): () => void {
  let worker: Worker | undefined;
  let isOver = false;
  let isLong = false;
  const cancel = () => {
    if (!isOver) worker?.terminate();
    isOver = true;
  };
  const fail = (why: string) => {
    if (isOver) return;
    cancel();
    listener.failure(why);
  };
  const hear = ({ data }: MessageEvent<Report>) => {
    if (isOver) return;
    if ("expansions" in data) {
      isLong = true;
      listener.progress(data.expansions);
    } else if ("answer" in data) {
      // A worker never gives memory back, so one that has worked long is not kept.
      if (isLong) cancel();
      else [idle, isOver] = [worker, true];
      listener.answer(data.answer);
    } else {
      fail("the solver failed, perhaps for lack of memory");
    }
  };
  const start = (module: WebAssembly.Module) => {
    if (isOver) return;
    const order: Order = idle ? { job } : { module, job };
    [worker, idle] = [idle ?? new Worker("worker.js", { type: "module" }), undefined];
    worker.onmessage = hear;
    worker.onerror = () => fail("the solver could not be loaded");
    worker.postMessage(order);
    listener.progress(0);
  };
  listener.progress();
  loaded()
    .then(start)
    .catch(() => fail("the solver could not be loaded"));
  return cancel;
}
