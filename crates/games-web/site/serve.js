// Serves the built site on this machine alone: `node serve.js PORT`.

import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import sirv from "sirv";

// The site must work under any path, so it is served under one.
const PREFIX = "/games/";
const HOST = "127.0.0.1";

const port = Number(process.argv[2]);
const files = sirv(fileURLToPath(new URL("../../../target/web", import.meta.url)), { dev: true });

createServer((request, response) => {
  if (request.url?.startsWith(PREFIX)) {
    request.url = request.url.slice(PREFIX.length - 1);
    files(request, response);
  } else {
    response.writeHead(307, { location: PREFIX }).end();
  }
})
  .on("error", (error) => {
    console.error(`cannot serve: ${error.message}`);
    process.exitCode = 1;
  })
  .listen(port, HOST, () => console.log(`serving http://${HOST}:${port}${PREFIX}`));
