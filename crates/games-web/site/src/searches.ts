// Keeping the worker on the search that the app waits for, and telling the app how that goes.

import { abortDownload, search } from "./solver.js";
import type { Update } from "./update.js";
import { isOutdated } from "./version.js";

/** A search that ends sooner is not worth a word. */
const REPORT_MS = 500;

export class Searches {
  readonly #update: Update;
  #running: { id: number; stop(): void } | undefined;

  constructor(update: Update) {
    this.#update = update;
  }

  /** Runs the search with this `id` in place of any other. */
  attend(id: number | undefined, job: string): void {
    if (id === this.#running?.id) return;
    this.#running?.stop();
    this.#running = undefined;
    if (id === undefined) return;
    const running = search(job, {
      answer: (answer) => this.#update((app) => app.deliver(id, answer)),
      failure: async (why) => {
        this.#update((app) => app.fail(why));
        if (await isOutdated()) this.#update((app) => app.outdate());
      },
    });
    const reports = setInterval(
      () => this.#update((app) => app.report(id, running.progress())),
      REPORT_MS,
    );
    const stop = () => {
      clearInterval(reports);
      running.cancel();
    };
    this.#running = { id, stop };
  }

  cancel(): void {
    this.#update((app) => app.fail("you cancelled the search"));
    abortDownload();
  }
}
