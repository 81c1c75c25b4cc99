// Fetching the solver, and running one search at a time in a worker. A search is cancelled by ending
// its worker. No failure is kept: the next search tries again.

import { keepOffline, locate } from "./version.js";
import type { Order, Report } from "./worker.js";

/** A download that brings nothing for so long has stalled. */
const STALL_MS = 15_000;
const STALLED = "the solver's download has stalled";
const FAILED = "the solver could not be downloaded";
const NO_SCRIPT = "a script of the solver could not be downloaded";

export interface Listener {
  answer(answer: string): void;
  failure(why: string): void;
}

export interface Search {
  /** How it goes, in words. */
  progress(): string;
  /** After this, its listener hears nothing. */
  cancel(): void;
}

interface Download {
  module: Promise<WebAssembly.Module>;
  /** Only until it has ended. */
  control?: AbortController;
  bytes: number;
}

let download: Download | undefined;
let idle: Worker | undefined;
/** After a failure the scripts get a new address, since the old may hang, or have a bad answer cached. */
let query = "";

function renew(): void {
  query = `?${Date.now()}`;
}

export function abortDownload(): void {
  if (!download?.control) return;
  download.control.abort();
  download = undefined;
}

function startDownload(): Download {
  const control = new AbortController();
  let stall: ReturnType<typeof setTimeout> | undefined;
  const wait = () => {
    clearTimeout(stall);
    stall = setTimeout(() => control.abort(STALLED), STALL_MS);
  };
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      started.bytes += chunk.length;
      wait();
      output.enqueue(chunk);
    },
  });
  const fetched = async () => {
    let why = FAILED;
    try {
      wait();
      const response = await fetch(locate("wasm/solver_bg.wasm"), {
        cache: query ? "reload" : "no-cache",
        priority: "low",
        signal: control.signal,
      });
      if (!response.ok) why = `${FAILED}: the server answered ${response.status}`;
      const bytes = await new Response(response.body?.pipeThrough(counter)).arrayBuffer();
      clearTimeout(stall);
      if (response.ok) why = "this browser cannot run the solver, or its download is damaged";
      const module = await WebAssembly.compile(bytes);
      keepOffline();
      return module;
    } catch {
      if (download === started) download = undefined;
      throw control.signal.reason === STALLED ? STALLED : why;
    }
  };
  const end = () => {
    clearTimeout(stall);
    started.control = undefined;
  };
  const started: Download = { module: fetched().finally(end), control, bytes: 0 };
  return started;
}

export function search(job: string, listener: Listener): Search {
  download ??= startDownload();
  const solver = download;
  let worker: Worker | undefined;
  let stall: ReturnType<typeof setTimeout> | undefined;
  let expansions: number | undefined;
  let isOver = false;
  const cancel = () => {
    if (!isOver) worker?.terminate();
    if (worker && expansions === undefined) renew();
    clearTimeout(stall);
    isOver = true;
  };
  const fail = (why: string) => {
    if (isOver) return;
    cancel();
    renew();
    listener.failure(why);
  };
  const hear = ({ data }: MessageEvent<Report>) => {
    clearTimeout(stall);
    if (isOver) return;
    if ("expansions" in data) {
      expansions = data.expansions;
    } else if ("answer" in data) {
      // A worker never gives memory back, so one that has worked long is not kept.
      if (expansions) cancel();
      else [idle, isOver] = [worker, true];
      listener.answer(data.answer);
    } else {
      fail(data.failure === "load" ? NO_SCRIPT : "the solver failed, perhaps for lack of memory");
    }
  };
  const start = (module: WebAssembly.Module) => {
    if (isOver) return;
    const order: Order = idle ? { job } : { module, job };
    [worker, idle] = [
      idle ?? new Worker(locate(`worker.js${query}`), { type: "module" }),
      undefined,
    ];
    worker.onmessage = hear;
    worker.onerror = () => fail(NO_SCRIPT);
    worker.postMessage(order);
    stall = setTimeout(fail, STALL_MS, STALLED);
  };
  solver.module.then(start).catch((why) => fail(String(why)));
  const progress = () => {
    if (expansions === undefined)
      return `Loading the solver: ${(solver.bytes / 1e6).toFixed(1)} MB`;
    return `Searching: ${expansions.toLocaleString("en")} positions`;
  };
  return { progress, cancel };
}
