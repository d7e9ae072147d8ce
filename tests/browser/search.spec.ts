import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { type Darn, test } from "./darn";

const ledger = Object.fromEntries(
  ["Ledger.java", "LedgerTest.java"].map((name) => [name, readFileSync(`tests/workspaces/ledger/${name}`, "utf8")]),
);

const upload = ([name, text]: [string, string]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

async function repairLedger(darn: Darn): Promise<void> {
  await darn.load(ledger);
  await expect(darn.tally).toHaveText("1 failed, 2 passed");
  await darn.button("Repair").click();
  await expect(darn.page.locator(".diff-line.added").first()).toContainText("amount >= limit");
}

test("the tree leads from a statement to the test that refuted a group @firefox", async ({ darn, page }) => {
  await repairLedger(darn);
  await page.getByText("How it searched").click();
  await expect(darn.panel("Repair")).toContainText("SketchFix");
  const tree = page.getByRole("group", { name: "The search" });
  const fixes = (counts: string) => Number(/([\d,]+) fix/.exec(counts)?.[1]?.replaceAll(",", ""));
  await expect(tree.locator(".counts").first()).toBeVisible();
  const ofStatements = (await tree.locator(".counts").allTextContents()).map(fixes);
  expect(ofStatements.reduce((sum, count) => sum + count)).toBe(fixes(await page.locator(".total").innerText()));
  await tree.locator("summary", { hasText: "if (amount > limit) {" }).first().click();
  await expect(tree).toContainText("a test passes if it goes the other way once");
  await tree.getByText("operator", { exact: true }).click();
  await tree.locator("summary", { hasText: "amount ?? limit" }).click();
  await expect(tree.getByRole("listitem").filter({ hasText: "amount >= limit" })).toContainText("passes");
  await expect(tree.getByRole("listitem").filter({ hasText: "amount < limit" })).toContainText(
    "refuted by LedgerTest.",
  );
});

test("a switch searches again, and shows what its shortcut saves", async ({ darn, page }) => {
  await repairLedger(darn);
  await page.getByText("How it searched").click();
  await page.getByLabel("Value pruning").uncheck();
  const row = page.getByRole("table", { name: "What the shortcuts save" }).getByRole("row", { name: /No value/ });
  expect(Number.parseFloat(await row.getByRole("cell").last().innerText())).toBeGreaterThan(1);
  await expect(page.locator(".diff-line.added").first()).toContainText("amount >= limit");
});

test("hints show neither the tree nor a way to try fixes", async ({ darn, page }) => {
  await darn.load(ledger);
  await darn.button("Hint").click();
  await expect(darn.panel("Repair")).toContainText("fails.");
  await page.getByText("How it searched").click();
  await expect(darn.panel("Repair")).toContainText("SketchFix");
  await expect(page.locator(".search-tree, .own-fix")).toHaveCount(0);
});

test("why not my fix? names the test that refutes it, or its rank", async ({ darn, page }) => {
  await repairLedger(darn);
  await page.getByText("Why not my fix?").click();
  const [line, answer] = [page.getByLabel("Your line"), page.locator(".own-fix").getByRole("status")];
  await expect(line).toHaveValue("if (amount > limit) {");
  await line.fill("if (amount == limit) {");
  await line.press("Enter");
  await expect(answer).toHaveText("Your fix fails LedgerTest.above: it expects 2, and gets 0.");
  await line.fill("if (amount > limit || amount == 100) {");
  await expect(answer).toBeEmpty();
  await darn.button("Try my fix").click();
  await expect(answer).toContainText("It ranks number 2");
  await darn.button("Apply").first().click();
  await expect(darn.tally).toHaveText("All 3 passed");
});

test("a project of over 500 files is repaired, though one of them does not compile", async ({ darn, page }) => {
  const files: Record<string, string> = { ...ledger, "Legacy.java": "class Legacy { Missing gone; }" };
  for (let n = 0; n < 260; n++) {
    files[`Part${n}.java`] =
      `class Part${n} { static int fee(int x) { Ledger l = new Ledger(); l.setLimit(${n}); return l.large(x, -1); } }`;
    files[`Part${n}Test.java`] =
      `class Part${n}Test { @org.junit.jupiter.api.Test void fee() { assert Part${n}.fee(${n + 5}) == 1; } }`;
  }
  await darn.button("Open").click();
  await darn.pick("Files or a zip…", Object.entries(files).map(upload));
  await expect(darn.tally).toHaveText("1 failed, 262 passed");
  await darn.button("Repair").click();
  await expect(page.locator(".diff-line.added").first()).toContainText("amount >= limit");
  await expect(darn.panel("Repair")).toContainText("It breaks none of the 262 other tests that can reach it.");
  await darn.button("Apply").first().click();
  await expect(darn.tally).toHaveText("All 263 passed");
});

test("in a large project, tests that cannot run are passed over, and the user may choose another", async ({
  darn,
  page,
}) => {
  const junit = "import org.junit.jupiter.api.*; import static org.junit.jupiter.api.Assertions.*;";
  const files: Record<string, string> = {
    ...ledger,
    "ArchiveTest.java": `${junit} class ArchiveTest { @Test void opens() { org.absent.Mock.start(); } }`,
    "Tax.java": "class Tax { static int net(int gross, int tax) { return gross + tax; } }",
    "TaxTest.java": `${junit} class TaxTest {
      @Test void net() { assertEquals(83, Tax.net(100, 17)); assertEquals(461, Tax.net(500, 39)); }
      @Test void free() { assertEquals(7, Tax.net(7, 0)); } }`,
  };
  for (let n = 0; n < 40; n++) files[`Part${n}.java`] = `class Part${n} {}`;
  await darn.button("Open").click();
  await darn.pick("Files or a zip…", Object.entries(files).map(upload));
  await expect(darn.tally).toHaveText("3 failed, 3 passed");
  await darn.button("Repair").click();
  await expect(darn.panel("Repair")).toContainText("For LedgerTest.");
  await expect(page.locator(".diff-line.added").first()).toContainText("amount >= limit");
  await darn.tab("Tests").click();
  await expect(darn.button("Repair this test")).toHaveCount(2);
  await page.getByRole("listitem").filter({ hasText: "TaxTest.net" }).getByText("Repair this test").click();
  await expect(darn.panel("Repair")).toContainText("For TaxTest.net.");
  await expect(darn.panel("Repair")).toContainText("gross - tax");
});
