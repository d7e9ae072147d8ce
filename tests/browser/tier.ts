// Changes how the page's workers use the compiled tier. Each must be called before the page is opened.

import type { BrowserContext } from "@playwright/test";

async function prepend(context: BrowserContext, script: string): Promise<void> {
  await context.route("**/darn-*worker_loader.js", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: `${script}\n${await response.text()}` });
  });
}

/** Counts the modules that have been made, and those that have not been collected. */
const COUNT = `{
  const counts = (self.modules = { made: 0, alive: 0 });
  self.registry = new FinalizationRegistry(() => counts.alive--);
  WebAssembly.Module = new Proxy(WebAssembly.Module, {
    construct(Module, bytes) {
      const module = new Module(...bytes);
      counts.made++, counts.alive++, self.registry.register(module);
      return module;
    },
  });
}`;

export const countModules = (context: BrowserContext): Promise<void> => prepend(context, COUNT);

export const compileAll = (context: BrowserContext): Promise<void> =>
  prepend(context, `self.darnCompilesAll = true; ${COUNT}`);

export const refuseModules = (context: BrowserContext): Promise<void> =>
  prepend(context, `WebAssembly.Module = new Proxy(WebAssembly.Module, { construct() { throw new Error("no"); } });`);

declare const modules: { made: number; alive: number };

export async function modulesOf(context: BrowserContext): Promise<typeof modules> {
  const all = await Promise.all(
    context.pages().flatMap((page) => page.workers().map((it) => it.evaluate(() => modules))),
  );
  return all.reduce((sum, own) => ({ made: sum.made + own.made, alive: sum.alive + own.alive }));
}

/** A class `Deep`, whose recursion has about the largest frames that are compiled. */
export function deepRecursion(): string {
  const names = Array.from({ length: 120 }, (_, n) => `v${n}`);
  const locals = names.map((name, n) => `double ${name} = n * ${n}.5;`).join(" ");
  const dive = `static double dive(int n) { ${locals} return n == 0 ? 0 : dive(n - 1) + ${names.join(" + ")}; }`;
  const main = "public static void main(String[] a) { for (int i = 0; i < 5; i++) System.out.println(dive(3000)); }";
  return `public class Deep { ${dive} ${main} }`;
}
