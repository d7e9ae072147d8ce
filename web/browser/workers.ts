// Workers of one kind share one compiled module.

import { moduleOf } from "../site/modules";

const modules = new Map<string, Promise<WebAssembly.Module>>();

function compiled(name: string): Promise<WebAssembly.Module> {
  const module = modules.get(name) ?? moduleOf(name);
  modules.set(name, module);
  // The next worker tries again.
  module.catch(() => modules.delete(name));
  return module;
}

export function startWorker(name: string): Worker {
  const worker = new Worker(`${name}_loader.js`);
  compiled(name)
    .then((module) => worker.postMessage(module))
    .catch(() => worker.dispatchEvent(new Event("error")));
  return worker;
}

// The page will want the engine as soon as it has started.
void compiled("darn-worker");
