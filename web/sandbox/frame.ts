// The one script of the sandbox's frame. It starts the worker, and gives it the page's port.

addEventListener(
  "message",
  ({ data, ports }: MessageEvent<string>) => {
    const worker = new Worker(data, { type: "module" });
    worker.addEventListener("error", () => parent.postMessage("crashed", "*"));
    worker.postMessage(undefined, [...ports]);
  },
  { once: true },
);
