import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { type Darn, test, visit } from "./darn";

const program = (name: string): string => readFileSync(`tests/browser/programs/${name}.java`, "utf8");

const SAMPLES = `$ java Grade
Score? 95
Grade: A

Process finished with exit code 0
$ java Grade
Score? 90
Grade: A
`;

async function enter(darn: Darn, line: string): Promise<void> {
  await darn.page.getByLabel("Input for the program").fill(line);
  await darn.page.keyboard.press("Enter");
  await darn.settled();
}

test("pasted samples are checked, explored, edited and removed", async ({ darn, page }) => {
  await darn.load({ "Grade.java": program("Grade") });
  await darn.pasteSamples(SAMPLES);
  await expect(darn.tally).toHaveText("1 failed, 1 passed");
  await expect(page.locator(".files .name")).toHaveText(["Grade.java"]);
  const failing = darn.runs.nth(1);
  await expect(failing).toContainText("typed 90");
  await expect(failing).toContainText('Line 2 should be "Grade: A", but is "Grade: B".');
  await expect(failing.locator(".expected")).toHaveText("expectedGrade: A");
  await expect(failing.locator(".actual")).toHaveText("actualGrade: B");

  await failing.getByRole("button", { name: "Explore its run" }).click();
  await expect(darn.console).toContainText("Grade: B");
  await expect(darn.panel("Run")).toContainText("90");

  await darn.tab("Tests").click();
  await failing.getByRole("button", { name: "Edit" }).click();
  await page.getByLabel("The console should show").fill("Score? 90\nGrade: B");
  await darn.button("Save").click();
  await expect(darn.tally).toHaveText("All 2 passed");
  await failing.getByRole("button", { name: "Remove" }).click();
  await expect(darn.tally).toHaveText("1 passed");
  await darn.button("Put it back").click();
  await expect(darn.tally).toHaveText("All 2 passed");
});

test("a kept run outlasts a reload, notices an edit, and is doubted under another program", async ({ darn, page }) => {
  await darn.load({ "Grade.java": program("Grade") });
  await enter(darn, "85");
  await darn.button("Keep this run").click();
  await expect(darn.tally).toHaveText("1 passed");
  await expect(darn.button("✓ Kept")).toBeDisabled();
  await darn.saved();
  await page.reload();
  await expect(darn.runs).toContainText(["typed 85"]);
  await expect(darn.code).toContainText("class Grade");

  await darn.retype('return "B";', '"B";'.length, '"C";');
  await expect(darn.tally).toHaveText("1 failed");
  await expect(darn.button("Keep this run instead")).toBeVisible();

  await darn.paste('void main() {\n    IO.println("Hello");\n}\n');
  await darn.button("Remove them").click();
  await expect(darn.runs).toHaveCount(0);
  await expect(darn.tally).toHaveText("");
});

test("a correction of the console is a check, and may be a sample with other input", async ({ darn }) => {
  await darn.load({ "Grade.java": program("Grade") });
  await enter(darn, "90");
  const field = darn.panel("Tests").getByLabel("What should have happened?");
  await darn.button("Correct it").click();
  await expect(field).toHaveValue("Score? 90\nGrade: B\n");
  await field.fill("Score? 90\nGrade: A\n");
  await darn.button("Add the check").click();
  await expect(darn.tally).toHaveText("1 failed");
  await darn.button("Correct it").click();
  await field.fill("Score? 12\nGrade: F\n");
  await darn.button("Add the check").click();
  await expect(darn.tally).toHaveText("1 failed, 1 passed");
  await expect(darn.runs).toContainText(["typed 90", "typed 12"]);
});

test("a pasted class Solution is tried as the user types, with no main", async ({ darn, page }) => {
  await darn.load({ "Solution.java": program("Solution") });
  await expect(darn.code).toContainText("import java.util");
  await darn.tab("Tests").click();
  const [first, second] = [darn.calls.nth(0), darn.calls.nth(1)];
  await first.getByLabel("A call").pressSequentially("reverse([1, 2, 3])");
  await expect(first).toContainText("gives [3, 2, 1]");
  await expect(darn.tally).toHaveText("");
  await darn.settled();
  await first.getByRole("button", { name: "That is right" }).click();
  await expect(first.getByLabel("What it should give")).toHaveValue("[3, 2, 1]");
  await expect(darn.tally).toHaveText("1 passed");

  await second.getByLabel("A call").fill("evens(new int[] {2, 3, 4})");
  await second.getByLabel("What it should give").fill("[2]");
  await expect(second).toContainText("but it gives [2, 4]");
  await second.getByLabel("A call").fill("evns([2])");
  await expect(second).toContainText("evns");
  await second.getByLabel("A call").fill("evens(null)");
  await expect(second).toContainText("throws NullPointerException");
  await second.getByLabel("Remove this call").click();
  await expect(darn.tally).toHaveText("1 passed");
  await expect(page.getByLabel("A call")).toHaveCount(2);
});

test("checks travel in a link and in a Darn file", async ({ darn, stranger }) => {
  await darn.load({ "Grade.java": program("Grade") });
  await darn.pasteSamples(SAMPLES);
  await darn.tryCall("grade(80)", "B");
  await expect(darn.tally).toHaveText("1 failed, 2 passed");
  const receiver = await visit(stranger, await darn.link());
  await expect(receiver.notices).toContainText("✓ Reproduced.");
  await expect(receiver.runs).toHaveCount(2);
  await expect(receiver.calls.first().getByLabel("A call")).toHaveValue("grade(80)");

  await darn.button("Share").click();
  const file = readFileSync(await darn.download("Darn file"));
  await receiver.openExample("Grade book");
  await receiver.button("Open").click();
  await receiver.pick("Files or a zip…", { name: "sent.darn", mimeType: "application/octet-stream", buffer: file });
  await expect(receiver.runs).toHaveCount(2);
  await expect(receiver.code).toContainText("class Grade {");
});
