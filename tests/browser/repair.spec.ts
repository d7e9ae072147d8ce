import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { type Darn, test } from "./darn";

test("a first visit is two clicks from green, and the patch can be undone @firefox", async ({ darn }) => {
  await expect(darn.tally).toHaveText("1 failed, 3 passed");
  await expect(darn.panel("Tests")).toContainText("expected: <1> but was: <-1>");
  await expect(darn.panel("Console")).toContainText("3 is at -1");
  await expect(darn.page.locator(".suspicion").first()).toBeVisible();

  await darn.button("Repair").click();
  await expect(darn.page.locator(".diff-line.added").first()).toContainText("while (low <= high) {");
  await darn.button("Apply").first().click();
  await expect(darn.tally).toHaveText("All 4 passed");
  await expect(darn.panel("Console")).toContainText("3 is at 1");
  await expect(darn.page.locator(".suspicion")).toHaveCount(0);

  await darn.button("Undo").click();
  await expect(darn.code).toContainText("while (low < high) {");
  await expect(darn.tally).toHaveText("1 failed, 3 passed");
});

test("an edit makes a test fail, and Repair mends it", async ({ darn }) => {
  await darn.retype("while (low < high)", "< high) {".length, "<= high) {");
  await darn.page.keyboard.press("Delete");
  await expect(darn.tally).toHaveText("All 4 passed");
  await darn.retype("return middle;", "middle;".length, "middle + 1;");
  await expect(darn.tally).toHaveText("3 failed, 1 passed");

  await darn.button("Repair").click();
  await expect(darn.panel("Repair")).toContainText(/tried [\d,]+ fixes/);
  await darn.settled();
  await darn.button("Apply").first().click();
  await expect(darn.code).toContainText("return middle;");
  await expect(darn.tally).toHaveText("All 4 passed");
});

test("a search shows its progress, uses the spare cores, and can be stopped", async ({ darn }) => {
  await darn.paste(
    "class Search { static int indexOf(int[] a, int b) { int c = a.length * b + a[0] * a[1] - a[2] / 3; return c * c + b * a[3] - c % 7; } }",
  );
  await expect(darn.tally).toHaveText("4 failed");
  const searchers = () => darn.page.workers().filter((it) => it.url().includes("full")).length;
  const before = searchers();
  await darn.button("Repair").click();
  await expect(darn.page.locator(".searching")).toContainText("??");
  if ((await darn.page.evaluate(() => navigator.hardwareConcurrency)) > 1) {
    await expect.poll(searchers).toBeGreaterThan(before + 1);
  }
  await darn.button("Stop").click();
  await expect(darn.panel("Repair")).toContainText("Stopped.");
  await darn.settled();
  await expect(darn.button("Repair")).toBeEnabled();
});

test("with no tests, a corrected line of output leads to the patch", async ({ darn }) => {
  await darn.openExample("No tests");
  await expect(darn.panel("Console")).toContainText("Average: 3.0");
  await darn.button("Repair").click();
  const expected = darn.page.getByLabel("What should have happened?");
  await expected.fill((await expected.inputValue()).replace("3.0", "3.5"));
  await darn.button("Find a fix").click();
  await expect(darn.panel("Repair")).toContainText("This rests on one example");
  await darn.button("Apply").first().click();
  await expect(darn.code).toContainText("int i = 0;");
  await expect(darn.panel("Console")).toContainText("Average: 3.5");
});

test("hints come in steps", async ({ darn }) => {
  await darn.button("Hint").click();
  await expect(darn.panel("Repair")).toContainText("fails. expected:");
  await expect(darn.panel("Repair")).not.toContainText("low < high");
  await darn.button("What goes wrong?").click();
  await expect(darn.panel("Repair")).toContainText("so low < high is false");
  await darn.button("Where is the mistake?").click();
  await expect(darn.panel("Repair")).toContainText("Look at Search.java:6");
  await darn.button("What kind of mistake?").click();
  await expect(darn.panel("Repair")).toContainText("An operator is wrong.");
  await expect(darn.panel("Repair")).not.toContainText("<=");
  await darn.button("Tell me the fix").click();
  await expect(darn.panel("Repair")).toContainText("<=");
  await darn.button("Show the patch").click();
  await expect(darn.panel("Repair").locator(".diff").first()).toContainText("low <= high");
});

test("both runs can be stepped from where they part", async ({ darn, page }) => {
  await darn.button("Repair").click();
  await darn.settled();
  const story = page.getByRole("group", { name: "What goes wrong" }).first();
  await story.getByText("Step both runs").click();
  await story.getByLabel("Both runs forward").click();
  await expect(story.getByRole("group", { name: "As written" })).toContainText("return -1;");
  await expect(story.getByRole("group", { name: "With the patch" })).toContainText("int mid");
});

test("a reference solution stands in for tests, and stays out of links", async ({ darn }) => {
  const program = (sum: string) =>
    `void main() {\n  int n = Integer.parseInt(IO.readln());\n  IO.println(${sum});\n}\n`;
  await darn.openFile("Main.java", program("n * (n - 1) / 2"));
  await darn.button("Repair").click();
  const buffer = Buffer.from(program("(n * n + n) / 2"));
  await darn.pick("Compare with a reference solution…", { name: "Sum.java", mimeType: "text/plain", buffer });
  await expect(darn.panel("Repair").locator(".diff")).toContainText("n * (n + 1) / 2");
  await expect(darn.panel("Repair")).toContainText("With the input");
  await darn.button("Share").click();
  await expect(darn.dialog.locator(".left-out")).toContainText(".solution/");
});

test("a locked file is left alone", async ({ darn }) => {
  await darn.button("Keep Repair out of Search.java").click();
  await darn.button("Repair").click();
  await expect(darn.panel("Repair")).toContainText("None of the small changes");
});

test("a link can allow hints only", async ({ darn }) => {
  await darn.page.goto("./?repair=hints");
  await expect(darn.tally).toHaveText("1 failed, 3 passed");
  await darn.button("Repair").click();
  await expect(darn.panel("Repair")).toContainText("An operator is wrong.");
  await darn.settled();
  await expect(darn.button("Tell me the fix")).toBeHidden();
  await expect(darn.panel("Repair")).not.toContainText("<=");
});

/** Many small changes make the one call right. */
async function loadAmbiguous(darn: Darn): Promise<void> {
  await darn.load({ "Scale.java": "class Scale { static int scale(int n) { return n - 2; } }" });
  await darn.tryCall("scale(2)", "4");
}

async function askedNumber(darn: Darn): Promise<number> {
  return Number(/scale\((-?\d+)\)/.exec(await darn.question.innerText())?.[1]);
}

test("in doubt Repair asks, and goes on from the answer", async ({ darn }) => {
  await loadAmbiguous(darn);
  await darn.button("Repair").click();
  const input = await askedNumber(darn);
  await expect(darn.button("Apply")).toHaveCount(0);
  await darn.question.getByRole("button", { name: String(2 * input), exact: true }).click();
  await expect(darn.page.getByRole("table", { name: "What it changes for other inputs" }).first()).toContainText(
    "scale(",
  );
  await darn.button("Apply").first().click();
  await darn.tryCall("scale(21)", "42");
  await expect(darn.tally).toHaveText("All 3 passed");
});

test("an answer may be none of those on offer, and a guess waits behind a click", async ({ darn, page }) => {
  await loadAmbiguous(darn);
  await darn.button("Repair").click();
  await page.getByRole("button", { name: /^Show \d guess/ }).click();
  await darn.button("Apply").first().click();
  await expect(darn.tally).toHaveText("1 passed");
  await darn.button("Undo").click();

  await darn.button("Repair").click();
  await darn.button("Something else").click();
  await page.getByLabel("It should give", { exact: true }).fill("987654");
  await darn.button("Answer").click();
  await expect(page.getByRole("group", { name: "What is wrong" })).toContainText(/Expected.*Actual.*Scale.java:1/);
  await darn.button("See the check").click();
  await expect(darn.calls.nth(1).getByLabel("What it should give")).toHaveValue("987654");
});

test("a link for hints asks too, and shows no guess", async ({ darn, page }) => {
  await page.goto("./?repair=hints");
  await darn.settled();
  await loadAmbiguous(darn);
  await darn.button("Repair").click();
  const input = await askedNumber(darn);
  await expect(darn.panel("Repair").getByRole("button", { name: /Show|Apply/ })).toHaveCount(0);
  await darn.question.getByRole("button", { name: String(2 * input), exact: true }).click();
  await expect(darn.panel("Repair")).toContainText("Look at Scale.java:1");
  await expect(page.locator(".repair .diff")).toHaveCount(0);
});

test("code that does not compile is repaired, with or without checks", async ({ darn }) => {
  const source = readFileSync("tests/browser/programs/Grade.java", "utf8");
  const broken = source.replace("nextInt();", "nextInt()").replace("System.out.print(", "system.out.print(");
  await darn.load({ "Grade.java": broken });
  await darn.button("Repair").click();
  await darn.button("Apply").click();
  await expect(darn.console).toHaveText("Score? ");
  await expect(darn.panel("Problems")).toBeHidden();

  await darn.button("Undo").click();
  await darn.pasteSamples("Score? 7\nSeven is a lucky number\nGoodbye");
  await darn.button("Repair").click();
  await expect(darn.panel("Repair")).toContainText("This only makes it compile.");
  await darn.button("Apply").click();
  await expect(darn.panel("Problems")).toBeHidden();
  await expect(darn.tally).toHaveText("1 failed");
});

test("a hole is filled, and a search can be confined to a method", async ({ darn }) => {
  await darn.retype("while (low < high)", "< high) {".length, "?? high) {");
  await darn.page.keyboard.press("Delete");
  await expect(darn.panel("Problems")).toContainText("is a hole");
  await darn.settled();
  await darn.button("Repair").click();
  await expect(darn.panel("Repair")).toContainText("Write low <= high.");

  await darn.openExample("Grade book");
  await darn.button("Repair").click();
  await expect(darn.panel("Repair")).toContainText("own == null");
  await darn.page.locator(".cm-line", { hasText: "computeIfAbsent" }).click();
  await darn.page.getByText("How it searched").click();
  await darn.button("Search only the method at the cursor").click();
  await expect(darn.panel("Repair")).toContainText(/None of the small changes|Time ran out/);
});
