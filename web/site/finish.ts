// Trunk's last step (see Trunk.toml): adds the browser glue, compresses the WebAssembly, gives the build its own folder,
// and writes the service worker. release.ts says why.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { env } from "node:process";
import { gzipSync } from "node:zlib";
import { buildSync, transformSync } from "esbuild";
import type { Manifest, Part } from "./release";

const site = env.TRUNK_STAGING_DIR ?? "";
const folder = join(site, "unnamed");

/** Packs 0 and 1 hold what small programs need (see web/packs). The aide and Python are fetched when first used. */
function isOptional(path: string): boolean {
  if (path.startsWith("darn-aide") || path.startsWith("python/")) return true;
  return /^packs\/\d+\.pack$/.test(path) && !/^packs\/[01]\./.test(path);
}

function hash(contents: Buffer | string): string {
  return `sha256-${createHash("sha256").update(contents).digest("base64")}`;
}

function part(path: string): Part {
  const bytes = readFileSync(join(folder, path));
  return { path, bytes: bytes.length, integrity: hash(bytes), isOptional: isOptional(path) };
}

const names = readdirSync(site).filter((name) => name !== "index.html");
mkdirSync(folder);
for (const name of names) renameSync(join(site, name), join(folder, name));
const options = { bundle: true, minify: true, logLevel: "warning" } as const;
const frameScript =
  buildSync({ ...options, entryPoints: ["web/sandbox/frame.ts"], write: false }).outputFiles[0]?.text ?? "";
for (const script of ["web/browser/browser.ts", "web/site/start-page.ts"]) {
  buildSync({
    ...options,
    entryPoints: [script],
    format: "esm",
    define: { FRAME_SCRIPT: JSON.stringify(frameScript) },
    outdir: folder,
  });
}
mkdirSync(join(folder, "python"));
for (const name of ["pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"]) {
  writeFileSync(join(folder, "python", `${name}.pack`), gzipSync(readFileSync(join("node_modules/pyodide", name))));
}
buildSync({
  ...options,
  entryPoints: ["web/sandbox/worker.ts"],
  format: "esm",
  loader: { ".py": "text" },
  external: ["node:*", "ws"],
  logOverride: { "direct-eval": "silent" },
  outdir: join(folder, "python"),
});
for (const wasm of names.filter((name) => name.endsWith("_bg.wasm"))) {
  const name = basename(wasm, "_bg.wasm");
  writeFileSync(join(folder, `${name}.pack`), gzipSync(readFileSync(join(folder, wasm)), { level: 9 }));
  const bindings = join(folder, `${name}.js`);
  writeFileSync(bindings, transformSync(readFileSync(bindings), { minify: true }).code);
  rmSync(join(folder, wasm));
  if (name === "darn-page") continue;
  const [outfile, define] = [join(folder, `${name}_loader.js`), { NAME: JSON.stringify(name) }];
  buildSync({ ...options, entryPoints: ["web/site/start-worker.ts"], define, outfile });
}
const page = readFileSync(join(site, "index.html"), "utf8").replace("SANDBOX", `'${hash(frameScript)}'`);

const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).sort();
const files = paths.filter((path) => statSync(join(folder, path)).isFile()).map(part);
const digest = createHash("sha256").update(JSON.stringify([page, files]));
const version = `build-${digest.digest("hex").slice(0, 12)}`;
writeFileSync(join(folder, "manifest.json"), JSON.stringify({ version, files } satisfies Manifest));
const manifest: Manifest = { version, files: [...files, part("manifest.json")] };

renameSync(folder, join(site, version));
writeFileSync(join(site, "index.html"), page.replace('<base href="./"', `<base href="${version}/"`));
const define = { MANIFEST: JSON.stringify(manifest) };
buildSync({ ...options, entryPoints: ["web/site/service-worker.ts"], define, outdir: site });
