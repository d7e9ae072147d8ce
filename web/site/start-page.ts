// Starts the page, and meanwhile fetches what its workers will ask for first.

import { download, moduleOf, unpacked } from "./modules";

declare const bindings: { default: (from: { module_or_path: Promise<WebAssembly.Module> }) => Promise<unknown> };

const [page, script] = [moduleOf("darn-page"), unpacked("script.pack")];
for (const path of ["darn-worker.pack", "packs/index.pack", "packs/0.pack"]) {
  // A failure is for the worker to report.
  download(path, "low")
    .then((response) => response.arrayBuffer())
    .catch(() => undefined);
}
// The content security policy knows this text by its hash.
document.head.append(Object.assign(document.createElement("script"), { text: await (await script).text() }));
await bindings.default({ module_or_path: page });
