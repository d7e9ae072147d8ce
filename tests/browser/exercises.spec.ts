import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { type Darn, test, visit } from "./darn";

const shop = (body: string) =>
  `public class Shop {\n    static double each(int bill, int guests) {\n        ${body}\n    }\n}\n`;
const RIGHT = shop("return (double) bill / guests;");
const WHOLE = shop("return bill / guests;");

const STATEMENT = `Split the **bill**. <img src=x onerror="document.title='taken'">

![tracker](https://example.invalid/a.png) [run](javascript:alert(1)) [notes](https://example.invalid/)`;

const file = (name: string, text: string) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

async function handOut(teacher: Darn): Promise<string> {
  await teacher.openFile("Shop.java", RIGHT);
  await teacher.tryCall("each(10, 4)", "");
  await teacher.tryCall("each(9, 3)", "");
  await teacher.button("Share").click();
  await teacher.button("As an exercise…").click();
  await teacher.page.getByLabel("The statement, in").fill(STATEMENT);
  await teacher.button("This code is the solution").click();
  await expect(teacher.dialog).toContainText("the code is still the same");
  await teacher.page.keyboard.press("Escape");
  await teacher.paste(WHOLE);
  await teacher.button("Hand out…").click();
  await teacher.page.getByLabel("Hints go as far as").selectOption("The kind of mistake");
  await expect(teacher.dialog).toContainText("Nothing in a link is secret");
  await teacher.button("Make the link").click();
  const link = await teacher.dialog.getByLabel("Link", { exact: true }).inputValue();
  await expect(teacher.dialog.getByRole("link", { name: "Preview as the learner" })).toHaveAttribute("href", link);
  expect(readFileSync(await teacher.download("Download the file"), "utf8")).not.toContain("(double)");
  await teacher.page.keyboard.press("Escape");
  return link;
}

test("an exercise goes from its teacher to a learner, and back to be graded", async ({ darn: teacher, stranger }) => {
  const link = await handOut(teacher);

  const learner = await visit(stranger, link);
  const statement = learner.panel("Exercise");
  await expect(statement.locator("strong")).toHaveText("bill");
  await expect(statement).toContainText("<img src=x");
  await expect(statement.locator("img")).toHaveCount(0);
  await expect(statement.getByRole("link")).toHaveText(["notes"]);
  await expect(learner.page.locator(".files .name")).toHaveText(["Shop.java"]);
  await expect(learner.tally).toHaveText("1 failed, 1 passed");
  await expect(learner.calls.first().getByLabel("What it should give")).not.toBeEditable();

  const hints = learner.page.getByRole("article", { name: "Hints" });
  await learner.button("Hint").click();
  await expect(hints).toContainText("each(10, 4) should give 2.5, but gives 2.0");
  await learner.button("What goes wrong?").click();
  await expect(hints).toContainText("bill is 10");
  await learner.button("Where is the mistake?").click();
  await learner.button("What kind of mistake?").click();
  await expect(hints).toContainText("The hints go no further");
  await learner.retype("static double", 0, "\n");
  await expect(hints).toContainText("Shop.java:4");
  await learner.retype("return bill", 1, "; // think");
  await learner.saved();
  await expect(hints.getByRole("listitem")).toHaveCount(4);

  await stranger.reload();
  await expect(learner.code).toContainText("// think");
  await stranger.goto("about:blank");
  await stranger.goto(link);
  await expect(learner.code).toContainText("// think");

  await learner.button("Hint").click();
  await expect(hints).toBeVisible();
  await learner.retype("return bill", "bill / guests; // think".length, "1.0 * bill / guests;");
  await expect(hints).toContainText("That mistake is mended");
  await expect(learner.tally).toHaveText("All 3 passed");
  await learner.button("Hand in…").click();
  await learner.page.getByLabel("Your name").fill("Ada");
  const handedIn = readFileSync(await learner.download("Download the file"), "utf8");

  await teacher.button("Grade…").click();
  await teacher.pick("Choose files or a zip…", [
    file("work.darn", handedIn),
    file("=bob.java", WHOLE),
    file("cho.java", WHOLE.replaceAll("bill", "sum")),
    file("dee.java", shop("return bill /;")),
    file("eve.java", shop("while (true) {}")),
  ]);
  const rows = teacher.page.getByRole("group", { name: "Grades" }).locator("tbody tr");
  await expect(rows).toContainText([
    /=bob1 of 3/,
    /Ada3 of 3/,
    /cho1 of 3/,
    /dee.*does not compile/,
    /eve.*without end/,
  ]);
  await teacher.button("2 divide integers").click();
  await expect(rows).toHaveCount(2);
  await teacher.button("=bob").click();
  await teacher.button("Next").click();
  await expect(teacher.page.getByRole("group", { name: "Submission" })).toContainText("sum / guests");
  expect(readFileSync(await teacher.download("Export CSV"), "utf8")).toContain("'=bob");
});

test("a teacher's tests can be read or are hidden, and Start again puts the code back", async ({ darn, page }) => {
  await darn.openExample("A bank account");
  await expect(page.locator(".files .name")).toHaveText(["Account.java", "AccountTest.java"]);
  await expect(darn.panel("Tests")).toContainText("An empty account gives nothing");
  await darn.button("AccountTest.java").click();
  await darn.retype("class AccountTest", 0, "oops");
  await expect(darn.code).not.toContainText("oops");
  await expect(darn.button("Delete AccountTest.java")).toBeHidden();

  await darn.button("Account.java").click();
  await darn.retype("private int balance", 0, " // mine");
  await darn.saved();
  await darn.openExample("Countdown");
  await darn.openExample("A bank account");
  await expect(darn.code).toContainText("// mine");
  await darn.button("Start again").click();
  await expect(darn.code).not.toContainText("// mine");
});

test("an embedded exercise keeps its work over a reload", async ({ darn, stranger }) => {
  const learner = await visit(stranger, (await handOut(darn)).replace("#", "?mode=embed#"));
  await learner.retype("return bill", 0, " // mine");
  await stranger.reload();
  await expect(learner.code).toContainText("// mine");
});
