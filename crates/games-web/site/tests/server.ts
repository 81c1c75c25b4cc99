// A web server of a test's own, for what only a real one shows: caching, updates and no network.

import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync, mkdtempSync, rmSync } from "node:fs";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as base } from "@playwright/test";
import sirv from "sirv";
import { path } from "./support.js";

export interface Server {
  url: string;
  /** How to answer the files whose paths end so, in place of their content. */
  faults: Map<string, (response: ServerResponse) => void>;
  /** Takes the site away, and puts another build in its place, whose title is "Newer". */
  update(): void;
  /** Serves this build with the service worker of earlier releases, which asked the server for the index. */
  downgrade(): void;
  stop(): void;
}

export const test = base.extend<{ server: Server }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the pattern
  server: async ({}, use) => {
    const scratch = mkdtempSync(join(tmpdir(), "games-site-"));
    const serve = (folder: string) => sirv(folder, { etag: true, maxAge: 3600 });
    const faults: Server["faults"] = new Map();
    let files = serve(path("target/web"));
    const server = createServer((request, response) => {
      const fault = [...faults].find(([end]) => request.url?.split("?")[0]?.endsWith(end));
      if (fault) fault[1](response);
      else files(request, response);
    });
    await new Promise<void>((listens) => server.listen(0, "127.0.0.1", listens));
    const rebuild = (change: (parts: string) => void) => {
      const build = mkdtempSync(join(scratch, "build-"));
      const [parts, site] = [join(build, "parts"), join(build, "site")];
      cpSync(path("target/web-parts"), parts, { recursive: true });
      change(parts);
      execFileSync("node", [path("crates/games-web/site/pack.js"), parts, site]);
      files = serve(site);
    };
    const update = () =>
      rebuild((parts) => appendFileSync(join(parts, "boot.js"), 'document.title = "Newer";'));
    const downgrade = () =>
      rebuild((parts) =>
        cpSync(path("testdata/workers/index-first.js"), join(parts, "service-worker.js")),
      );
    const stop = () => server.close().closeAllConnections();
    const { port } = server.address() as AddressInfo;
    await use({ url: `http://127.0.0.1:${port}/`, faults, update, downgrade, stop });
    stop();
    rmSync(scratch, { recursive: true });
  },
});
