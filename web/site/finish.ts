// Trunk's last step (see Trunk.toml): adds the browser glue, gives the build its own folder, and writes the service
// worker. release.ts says why.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, readdirSync, renameSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { env } from "node:process";
import { buildSync } from "esbuild";
import type { Manifest, Part } from "./release";

const site = env.TRUNK_STAGING_DIR ?? "";
const folder = join(site, "unnamed");

/** Packs 0 and 1 hold what small programs need (see web/packs). */
function isOptional(path: string): boolean {
  return /^packs\/\d+\.pack$/.test(path) && !/^packs\/[01]\./.test(path);
}

function part(path: string): Part {
  const bytes = readFileSync(join(folder, path));
  const integrity = `sha256-${createHash("sha256").update(bytes).digest("base64")}`;
  return { path, bytes: bytes.length, integrity, isOptional: isOptional(path) };
}

/** The content security policy allows no inline script, so Trunk's go into files. */
function withoutInlineScripts(page: string): string {
  let count = 0;
  return page.replace(/<script(?![^>]*\bsrc=)[^>]*>([^]*?)<\/script>/g, (_, code: string) => {
    const name = `start-${count++}.js`;
    writeFileSync(join(folder, name), code);
    return `<script type="module" src="${name}"></script>`;
  });
}

const names = readdirSync(site).filter((name) => name !== "index.html");
mkdirSync(folder);
for (const name of names) renameSync(join(site, name), join(folder, name));
const options = { bundle: true, minify: true, logLevel: "warning" } as const;
buildSync({ ...options, entryPoints: ["web/browser/browser.ts"], format: "esm", outdir: folder });
const page = withoutInlineScripts(readFileSync(join(site, "index.html"), "utf8"));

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
