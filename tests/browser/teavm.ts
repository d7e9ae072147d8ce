// TeaVM, which `./dev bench tier` installs outside the checkout. It compiles class files to WebAssembly ahead of time.

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { Page } from "@playwright/test";

declare const TeaVM: {
  wasmGC: { load: (bytes: Uint8Array) => Promise<{ exports: { main: (args: string[]) => void } }> };
};

const { DARN_TEAVM: jars = "", JAVA_HOME: jdk = "" } = process.env;

/** Leaves the program in `classes`, and tells whether TeaVM has all that it needs of the library. */
export function compileWithTeaVm(classes: string, name: string): boolean {
  const classPath = [join(jars, "*"), classes].join(delimiter);
  const args = ["-cp", classPath, "tests/bench/teavm/Compile.java", name, classes];
  return spawnSync(join(jdk, "bin/java"), args, { stdio: "inherit" }).status === 0;
}

/** The time from loading the module until `main` returns, and the last line that it has printed. */
export async function runOnTeaVm(page: Page, classes: string): Promise<{ millis: number; line: string }> {
  await page.goto("about:blank");
  await page.addScriptTag({ path: join(classes, "runtime.js") });
  const run = async (bytes: number[]) => {
    let line = "";
    console.log = (text: string) => (line = text);
    const start = performance.now();
    (await TeaVM.wasmGC.load(Uint8Array.from(bytes))).exports.main([]);
    return { millis: performance.now() - start, line };
  };
  return page.evaluate(run, [...readFileSync(join(classes, "program.wasm"))]);
}
