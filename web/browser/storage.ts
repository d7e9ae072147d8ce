// Saved workspaces in IndexedDB. docs/formats.md describes the database.

import { type DBSchema, type IDBPDatabase, openDB } from "idb";

export interface Entry {
  id: string;
  title: string;
  /** Counts the writes, so that a tab can tell whether another has written since it read. */
  revision: number;
  savedAt: number;
}

export interface Contents {
  work: string;
  origin: string;
}

interface Schema extends DBSchema {
  entries: { key: string; value: Entry };
  contents: { key: string; value: Contents };
}

const PATIENCE_MILLIS = 5000;

/** Each use has its own connection, so none is ever stale, and none blocks a later release's upgrade. */
async function using<T>(work: (database: IDBPDatabase<Schema>) => Promise<T>): Promise<T> {
  const opening = openDB<Schema>("darn", 1, {
    upgrade(database) {
      database.createObjectStore("entries", { keyPath: "id" });
      database.createObjectStore("contents");
    },
  });
  const silence = new Promise<never>((_, reject) => {
    setTimeout(() => reject(new Error("the browser's storage does not answer")), PATIENCE_MILLIS);
  });
  const database = await Promise.race([opening, silence]);
  return work(database).finally(() => database.close());
}

export function listWork(): Promise<Entry[]> {
  return using(async (database) => (await database.getAll("entries")).sort((a, b) => b.savedAt - a.savedAt));
}

export function readWork(id: string): Promise<[Entry, Contents] | undefined> {
  return using(async (database) => {
    const transaction = database.transaction(["entries", "contents"]);
    const entry = await transaction.objectStore("entries").get(id);
    const contents = await transaction.objectStore("contents").get(id);
    return entry && contents && [entry, contents];
  });
}

/** Writes nothing, and says so, unless the entry is the next revision of what is stored. */
export function writeWork(entry: Entry, contents: Contents): Promise<boolean> {
  return using(async (database) => {
    const transaction = database.transaction(["entries", "contents"], "readwrite");
    const write = async (): Promise<boolean> => {
      const stored = await transaction.objectStore("entries").get(entry.id);
      if (stored && stored.revision + 1 !== entry.revision) return false;
      await transaction.objectStore("contents").put(contents, entry.id);
      await transaction.objectStore("entries").put(entry);
      return true;
    };
    const [isWritten] = await Promise.all([write(), transaction.done]);
    return isWritten;
  });
}

export function deleteWork(id: string): Promise<void> {
  return using(async (database) => {
    const transaction = database.transaction(["entries", "contents"], "readwrite");
    const stores = [transaction.objectStore("entries"), transaction.objectStore("contents")];
    await Promise.all([...stores.map((store) => store.delete(id)), transaction.done]);
  });
}

/** Whether the browser promises not to clear the storage on its own. */
export async function askToPersist(): Promise<boolean> {
  return "storage" in navigator && ((await navigator.storage.persisted()) || navigator.storage.persist());
}
