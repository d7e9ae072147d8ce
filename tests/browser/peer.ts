// TraceJVM, which `./dev bench speed` installs outside the checkout, used as its README advises: a warm compiler and
// a warm runner, each in a worker.

import type { Page } from "@playwright/test";

interface Outcome {
  millis: number;
  output: string;
}

declare const runOnPeer: (name: string, source: string) => Promise<Outcome>;

async function install(): Promise<void> {
  const url = (path: string) => new URL(path, location.href).href;
  const { TraceJVMCompilerWorkerClient, TraceJVMWorkerClient } = await import(url("browser-client.js"));
  const createWorker = () => new Worker(url("browser-worker.js"), { type: "module" });
  const compiler = new TraceJVMCompilerWorkerClient({
    compiler: { assets: { baseUrl: url("compiler") }, platformArchiveUrl: url("profiles/core/jdk23.jar") },
    createWorker,
  });
  const assets = { runtimeProfileBaseUrls: { core: url("profiles/core") }, wasmUrl: url("bjvm_main.wasm") };
  const runner = new TraceJVMWorkerClient({ engine: { assets }, createWorker });
  await Promise.all([compiler.initialize(), runner.initialize()]);
  const runOnPeer = async (mainClass: string, content: string): Promise<Outcome> => {
    // It may have retired its worker after the last run.
    await runner.initialize();
    const start = performance.now();
    const { program } = await compiler.compile({ sources: [{ path: `${mainClass}.java`, content }] });
    const { stdout } = await runner.run({ program, mainClass });
    return { millis: performance.now() - start, output: stdout };
  };
  Object.assign(globalThis, { runOnPeer });
}

export async function openPeer(page: Page, url: string): Promise<(name: string, source: string) => Promise<Outcome>> {
  await page.goto(url);
  await page.evaluate(install);
  return (name, source) => page.evaluate(([name, source]) => runOnPeer(name, source), [name, source]);
}
