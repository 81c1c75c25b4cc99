// Makes the site out of its built parts: `node pack.js PARTS SITE`.
//
// All files but two go in a folder that is named by their content, so that two versions never mix.

import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const [INDEX, RETRY, SERVICE_WORKER] = ["index.html", "retry.js", "service-worker.js"];

const [parts = "", site = ""] = process.argv.slice(2);
const read = (/** @type {string} */ file) => readFileSync(join(parts, file));
const all = readdirSync(parts, { recursive: true, encoding: "utf8" })
  .filter((file) => statSync(join(parts, file)).isFile() && !file.endsWith(".d.ts"))
  .map((file) => file.replaceAll("\\", "/"))
  .sort()
  .map((file) => ({ file, digest: createHash("sha256").update(read(file)).digest("base64") }));

const folder = createHash("sha256").update(JSON.stringify(all)).digest("hex").slice(0, 12);
const files = all
  .filter(({ file }) => ![INDEX, RETRY, SERVICE_WORKER].includes(file))
  .map(({ file, digest }) => {
    cpSync(join(parts, file), join(site, folder, file));
    return { path: `${folder}/${file}`, integrity: `sha256-${digest}` };
  });
const index = read(INDEX)
  .toString()
  .replaceAll("VERSION/", `${folder}/`)
  .replace("RETRY-DIGEST", `sha256-${all.find(({ file }) => file === RETRY)?.digest}`)
  .replace(">RETRY<", () => `>${read(RETRY)}<`);
const version = JSON.stringify({ folder, files, index });
writeFileSync(join(site, INDEX), index);
writeFileSync(join(site, SERVICE_WORKER), `const VERSION = ${version};\n${read(SERVICE_WORKER)}`);
