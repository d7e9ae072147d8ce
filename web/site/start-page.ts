// Starts the page, and meanwhile fetches what its workers will ask for first.

import { download, moduleOf } from "./modules";

const page = moduleOf("darn-page");
for (const path of ["darn-worker.pack", "packs/index.pack", "packs/0.pack"]) {
  // A failure is for the worker to report.
  download(path, "low")
    .then((response) => response.arrayBuffer())
    .catch(() => undefined);
}
const bindings = "./darn-page.js";
const { default: start } = (await import(bindings)) as { default: (module: typeof page) => Promise<unknown> };
await start(page);
