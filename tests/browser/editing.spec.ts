import { expect } from "@playwright/test";
import { test } from "./darn";

test("an error is underlined at its place, past an emoji, and its fix is one click", async ({ darn }) => {
  await darn.load({ "Main.java": 'class Main { void main() { String s = "🧵"; Scanner in = null; IO.println(s); } }' });
  await expect(darn.page.locator(".cm-lintRange-error")).toHaveText("Scanner");
  await expect(darn.button("Repair")).toBeDisabled();
  await darn
    .panel("Problems")
    .getByRole("button", { name: /java\.util\.Scanner/ })
    .click();
  await expect(darn.panel("Problems")).toBeHidden();
  await expect(darn.panel("Console")).toContainText("🧵");
});

test("each file keeps its text and its own undo history", async ({ darn }) => {
  await darn.retype("int low = 0;", 0, " // mine");
  await darn.button("SearchTest.java").click();
  await darn.page.keyboard.press("ControlOrMeta+z");
  await expect(darn.code).toContainText("findsTheMiddle");
  await darn.button("Search.java").click();
  await expect(darn.code).toContainText("// mine");
  await darn.code.press("ControlOrMeta+z");
  await expect(darn.code).not.toContainText("// mine");
});

test("the console asks for input, keeps it across edits, and shows output as text", async ({ darn }) => {
  await darn.load({ "Main.java": 'void main() { IO.println("<b>" + IO.readln("Name? ") + "</b>"); }' });
  await darn.page.getByLabel("Input for the program").fill("<i>you");
  await darn.page.keyboard.press("Enter");
  await expect(darn.panel("Console").locator("pre")).toHaveText("Name? <i>you\n<b><i>you</b>\n");
  await darn.paste("void main() { IO.println(IO.readln().length()); }");
  await expect(darn.panel("Console").locator("pre")).toHaveText("<i>you\n6\n");
});
