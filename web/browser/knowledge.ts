// Models' summaries in IndexedDB, by the hash of what they describe. docs/locate.md describes the database.

import { type DBSchema, type IDBPDatabase, openDB } from "idb";

export interface Summary {
  hash: string;
  text: string;
  model: string | undefined;
}

interface Schema extends DBSchema {
  summaries: { key: string; value: Summary };
}

async function using<T>(work: (database: IDBPDatabase<Schema>) => Promise<T>): Promise<T> {
  const database = await openDB<Schema>("darn-knowledge", 1, {
    upgrade: (database) => void database.createObjectStore("summaries", { keyPath: "hash" }),
  });
  return work(database).finally(() => database.close());
}

export function readSummaries(): Promise<Summary[]> {
  return using((database) => database.getAll("summaries"));
}

export function keepSummaries(summaries: Summary[]): Promise<void> {
  return using(async (database) => {
    const { store, done } = database.transaction("summaries", "readwrite");
    await Promise.all([...summaries.map((summary) => store.put(summary)), done]);
  });
}

export function forgetSummaries(): Promise<void> {
  return using((database) => database.clear("summaries"));
}
