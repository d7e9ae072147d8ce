// The site's WebAssembly is gzipped at build time, since a static host may compress nothing.

/** A build's files never change, so the page and its workers can share one download whatever the host's headers say. */
export function download(path: string, priority?: RequestPriority): Promise<Response> {
  return fetch(path, { cache: "force-cache", priority });
}

/** A module, as wasm-bindgen's start function takes one. It is compiled while it arrives. */
export function moduleOf(name: string): { module_or_path: Promise<Response> } {
  const unpack = ({ ok, status, body }: Response): Response => {
    if (!ok || !body) throw new Error(`The server answered ${status} for ${name}.`);
    const headers = { "content-type": "application/wasm" };
    return new Response(body.pipeThrough(new DecompressionStream("gzip")), { headers });
  };
  return { module_or_path: download(`${name}.pack`).then(unpack) };
}
