// Starts a worker. finish.ts makes a copy of this for each, with its name.

import { moduleOf } from "./modules";

declare const NAME: string;
declare function wasm_bindgen(module: ReturnType<typeof moduleOf>): Promise<unknown>;

const module = moduleOf(NAME);
importScripts(`./${NAME}.js`);
// The page hears of a worker's errors, but not of its rejected promises.
wasm_bindgen(module).catch((error: unknown) => self.reportError(error));
