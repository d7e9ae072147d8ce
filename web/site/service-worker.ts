// Serves the site from the cache. A new release takes over once it is whole there, and only for pages opened after that.

import { type Manifest, Release } from "./release";

declare const self: ServiceWorkerGlobalScope;
/** finish.ts writes it in, so that every build changes this file, which is how a browser learns of an update. */
declare const MANIFEST: Manifest;

const site = new URL(self.registration.scope);
const release = new Release(site, MANIFEST);
const parts = new Map(MANIFEST.files.map((part) => [release.urlOf(part), part]));

async function install(): Promise<void> {
  const isAllWanted = await release.isEverythingWanted();
  const needed = (await release.missing()).filter(({ isOptional }) => isAllWanted || !isOptional);
  await Promise.all(needed.map((part) => release.keep(part)));
  await release.keepPage();
  await self.skipWaiting();
}

/** Drops the releases that no open page belongs to. */
async function tidy(): Promise<void> {
  const { held = [] } = await navigator.locks.query();
  // A newer release fills its cache while this one still serves.
  const names = self.registration.installing || self.registration.waiting ? [] : await caches.keys();
  const isInUse = (name: string): boolean => name === release.name || held.some((lock) => lock.name === name);
  for (const name of names) if (name.startsWith(Release.prefix(site)) && !isInUse(name)) await caches.delete(name);
}

async function page(request: Request): Promise<Response> {
  return (await release.page()) ?? fetch(request);
}

async function file(request: Request): Promise<Response> {
  const cached = (): Promise<Response | undefined> => caches.match(request.url, { ignoreVary: true });
  const part = parts.get(request.url);
  // If the cache is full, the file is still served.
  if (part && !(await cached())) await release.keep(part).catch(() => undefined);
  return (await cached()) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(site.href)) return;
  const path = new URL(request.url).pathname.slice(site.pathname.length);
  if (request.mode !== "navigate") {
    event.respondWith(file(request));
  } else if (path === "" || path === "index.html") {
    event.respondWith(page(request));
    event.waitUntil(tidy());
  }
});
