// Python's sandbox: a worker inside a frame that has no origin, so no storage, and whose policy lets nothing be fetched.
//
// A page's policy does not bind a worker that is loaded by its address, and a sandboxed frame with an address does not
// load offline. So the frame is written out here, and the worker comes from a data URL, which inherits the policy.

import type { Outcome, Parts } from "../sandbox/worker";
import { download, unpacked } from "../site/modules";

/** web/sandbox/frame.ts. finish.ts writes it in, and allows it in the page's policy, which binds the frame too. */
declare const FRAME_SCRIPT: string;

const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; worker-src data:";
const PARTS = ["pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"];

export class Sandbox {
  private readonly frame = document.createElement("iframe");
  private readonly channel = new MessageChannel();
  private readonly closed = new AbortController();
  private readonly started = this.start();

  /** One at a time. */
  async ask(request: string): Promise<string> {
    await this.started;
    return new Promise((resolve, reject) => {
      const onCrash = ({ source }: MessageEvent): void => {
        if (source === this.frame.contentWindow) reject(new Error("it crashed, or ran out of memory"));
      };
      addEventListener("message", onCrash, { signal: this.closed.signal });
      this.channel.port1.onmessage = ({ data }: MessageEvent<Outcome>) =>
        "answer" in data ? resolve(data.answer) : reject(new Error(data.error));
      this.channel.port1.postMessage(request);
    });
  }

  close(): void {
    this.closed.abort();
    this.channel.port1.close();
    this.frame.remove();
  }

  private async start(): Promise<void> {
    const unpack = async (name: string) =>
      [name, await new Response(await bodyOf(unpacked(`python/${name}.pack`))).arrayBuffer()] as const;
    const worker = bodyOf(download("python/worker.js")).then(dataUrl);
    const [script, parts] = await Promise.all([worker, Promise.all(PARTS.map(unpack))]);
    this.closed.signal.throwIfAborted();
    this.frame.sandbox.add("allow-scripts");
    this.frame.hidden = true;
    this.frame.srcdoc = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>${FRAME_SCRIPT}</script>`;
    await new Promise((resolve) => {
      this.frame.onload = resolve;
      document.body.append(this.frame);
    });
    this.frame.contentWindow?.postMessage(script, "*", [this.channel.port2]);
    this.channel.port1.postMessage(Object.fromEntries(parts) satisfies Parts);
  }
}

async function bodyOf(request: Promise<Response>): Promise<ReadableStream<Uint8Array<ArrayBuffer>>> {
  const response = await request.catch(() => undefined);
  if (!response?.ok || !response.body) throw new Error("it could not be loaded. Its first use needs the network");
  return response.body;
}

async function dataUrl(script: ReadableStream): Promise<string> {
  const blob = await new Response(script, { headers: { "content-type": "text/javascript" } }).blob();
  const reader = new FileReader();
  await new Promise((resolve) => {
    reader.onloadend = resolve;
    reader.readAsDataURL(blob);
  });
  return reader.result as string;
}
