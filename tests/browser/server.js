// Serves dist/ as the plainest static host would: under a sub-path, with no compression and no special headers.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, normalize } from "node:path";
import { argv } from "node:process";

const types = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

createServer(async (request, response) => {
  const path = normalize(request.url.split("?")[0]).replace(/\/$/, "/index.html");
  const body = path.startsWith("/darn/") && (await readFile(path.replace("/darn/", "dist/")).catch(() => false));
  response.writeHead(body ? 200 : 404, { "content-type": types[extname(path)] ?? "application/octet-stream" });
  response.end(body || "");
}).listen(Number(argv[2]), "127.0.0.1");
