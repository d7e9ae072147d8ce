// The page's side of working offline.

import { type Manifest, Release } from "../site/release";

export interface OfflineState {
  /** Whether the page would start, and run small programs. */
  starts: boolean;
  missingBytes: number;
  /** A newer release is in the cache, and the next page that is opened gets it. */
  hasUpdate: boolean;
}

const site = new URL("..", document.baseURI);
const version = new URL(".", document.baseURI).pathname.split("/").at(-2) ?? "";

async function thisRelease(): Promise<Release> {
  const response = await fetch("manifest.json");
  if (!response.ok) throw new Error("Darn has been updated; reload the page first");
  return new Release(site, (await response.json()) as Manifest);
}

// While this page is open, the service worker keeps its release.
if ("locks" in navigator) {
  navigator.locks
    .request(Release.prefix(site) + version, { mode: "shared" }, () => new Promise(() => undefined))
    .catch(() => undefined);
}

/** Resolves once a service worker serves the site. */
export async function keepOffline(): Promise<void> {
  if (!("serviceWorker" in navigator)) throw new Error("it needs https, and a window that is not private");
  const script = new URL("service-worker.js", site);
  const registration = await navigator.serviceWorker.register(script).catch(() => undefined);
  if (!registration) throw new Error("the browser would not start its service worker");
  const worker = registration.active ?? registration.waiting ?? registration.installing;
  while (worker?.state !== "activated") {
    if (!worker || worker.state === "redundant") throw new Error("its files could not be downloaded and kept");
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
}

/** Looks for every file in the cache. */
export async function offlineState(): Promise<OfflineState> {
  const release = await thisRelease();
  const missing = await release.missing();
  const isServed = Boolean((await navigator.serviceWorker.getRegistration(site))?.active && (await release.page()));
  const names = (await caches.keys()).filter((name) => name.startsWith(Release.prefix(site)));
  const latest = names.at(-1) ?? release.name;
  return {
    starts: isServed && missing.every(({ isOptional }) => isOptional),
    missingBytes: missing.reduce((total, { bytes }) => total + bytes, 0),
    hasUpdate: latest !== release.name && Boolean(await caches.match(site, { cacheName: latest })),
  };
}

export async function fetchEverything(onProgress: (fraction: number) => void): Promise<void> {
  await keepOffline();
  const release = await thisRelease();
  await release.wantEverything();
  if (!(await release.page())) await release.keepPage();
  const queue = await release.missing();
  const total = queue.length;
  const drain = async (): Promise<void> => {
    for (let part = queue.pop(); part; part = queue.pop()) {
      await release.keep(part);
      onProgress(1 - queue.length / total);
    }
  };
  await Promise.all([drain(), drain(), drain(), drain()]);
}
