// The browser's services, as the page sees them (web/page/src/browser.rs).

export { download, readDropped, readPicked } from "./files";
export { get } from "./network";
export { fetchEverything, keepOffline, offlineState } from "./offline";
export { askToPersist, deleteWork, listWork, readWork, writeWork } from "./storage";

export async function copy(text: string): Promise<void> {
  await navigator.clipboard.writeText(text);
}
