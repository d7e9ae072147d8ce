import { readFileSync } from "node:fs";
import { type Locator, expect } from "@playwright/test";
import { type Darn, test, visit } from "./darn";

async function savedWork(darn: Darn): Promise<Locator> {
  await darn.button("Open").click();
  return darn.page.getByRole("list", { name: "Saved workspaces" });
}

test("work outlives a reload, and neither an example nor a link replaces it @firefox", async ({ darn }) => {
  const link = await darn.link();
  await darn.page.getByLabel("Name of the workspace").fill("Homework");
  await darn.retype("int low = 0;", 0, " // mine");
  await darn.saved();
  await darn.page.reload();
  await expect(darn.code).toContainText("// mine");

  await darn.openExample("Binary search");
  await expect(darn.code).not.toContainText("// mine");
  await darn.page.goto(link);
  await expect(darn.notices).toContainText("Reproduced");
  await darn.retype("int low = 0;", 0, " // theirs");
  await darn.saved();
  await darn.page.reload();
  await expect(darn.code).toContainText("// theirs");

  const list = await savedWork(darn);
  await expect(list.locator("b")).toHaveText(["Binary search", "Homework"]);
  await list.getByRole("button", { name: /^Homework/ }).click();
  await expect(darn.code).toContainText("// mine");
  await savedWork(darn);
  await darn.button("Delete Binary search").click();
  await expect(list.locator("b")).toHaveText(["Homework"]);
});

test("two tabs that edit one workspace both keep their edits", async ({ darn, context }) => {
  await darn.retype("int low = 0;", 0, " // shared");
  await darn.saved();
  const other = await visit(await context.newPage());
  await other.retype("// shared", 0, " second");
  await other.saved();
  await darn.retype("// shared", 0, " first");
  await expect(darn.notices).toContainText("saved as a copy");
  await darn.saved();
  await Promise.all([darn.page.reload(), other.page.reload()]);
  await expect(darn.code).toContainText("// shared first");
  await expect(other.code).toContainText("// shared second");
  await expect((await savedWork(darn)).locator("b")).toHaveText(["Binary search (copy)", "Binary search"]);
});

test("storage that may be evicted, is full or is denied gets a warning", async ({ darn, stranger }) => {
  await darn.page.evaluate(() => (navigator.storage.persist = () => Promise.resolve(false)));
  await darn.retype("int low = 0;", 0, " // one");
  await expect(darn.notices).toContainText("may clear its storage");

  const put = await darn.page.evaluateHandle(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
    return put;
  });
  await darn.page.keyboard.type(" two");
  await expect(darn.page.getByRole("alert")).toContainText("not being saved: the browser's storage is full");
  expect(readFileSync(await darn.download("Download a copy"), "utf8")).toContain("// one two");
  await put.evaluate((put) => void (IDBObjectStore.prototype.put = put));
  await darn.retype("// one two", 0, " three");
  await darn.saved();

  await stranger.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("", "SecurityError");
    };
  });
  const denied = await visit(stranger);
  await expect(stranger.getByRole("alert")).toContainText("cannot be saved in this browser");
  await expect(denied.tally).toHaveText("1 failed, 3 passed");
});

test("a database of version 1 opens", async ({ darn }) => {
  await darn.page.evaluate(
    (json) =>
      new Promise((resolve) => {
        indexedDB.open("darn", 1).onsuccess = ({ target }) => {
          const transaction = (target as IDBOpenDBRequest).result.transaction(["entries", "contents"], "readwrite");
          transaction.objectStore("entries").put({ id: "a", title: "Golden", revision: 3, savedAt: 1e12 });
          transaction.objectStore("contents").put({ work: json, origin: json }, "a");
          transaction.oncomplete = () => resolve(null);
        };
      }),
    readFileSync("engine/share/tests/golden/v1.darn", "utf8"),
  );
  await darn.page.reload();
  await expect(darn.panel("Console")).toContainText("Hello, Ada");
});
