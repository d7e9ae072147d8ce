// All of the site that is large is gzipped at build time, since a static host may compress nothing.

/** A build's files never change, so the page and its workers can share one download whatever the host's headers say. */
export function download(path: string, priority?: RequestPriority): Promise<Response> {
  return fetch(path, { cache: "force-cache", priority });
}

export async function unpacked(path: string, headers?: HeadersInit): Promise<Response> {
  const response = await download(path).catch(() => undefined);
  if (!response) throw new Error(`${path} could not be downloaded; is the network there?`);
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status} for ${path}`);
  return new Response(response.body.pipeThrough(new DecompressionStream("gzip")), { headers });
}

/** It is compiled while it arrives. */
export function moduleOf(name: string): Promise<WebAssembly.Module> {
  return WebAssembly.compileStreaming(unpacked(`${name}.pack`, { "content-type": "application/wasm" }));
}
