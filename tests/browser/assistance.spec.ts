import { expect } from "@playwright/test";
import { test } from "./darn";

test("completion knows types, adds imports, and leads into parameter hints", async ({ darn }) => {
  const { page } = darn;
  const accept = async (text: RegExp): Promise<void> => {
    await expect(page.getByRole("listbox").getByRole("option").first()).toHaveText(text);
    // CodeMirror ignores a key that comes sooner than a person's could.
    await page.waitForTimeout(150);
    await page.keyboard.press("Tab");
  };
  await darn.retype("int[] primes", 0, "\nSystem.out.println(BigInt");
  await accept(/^BigInteger\s*java\.math/);
  await page.keyboard.type(".TWO.po");
  await accept(/^pow\s*\(int\) → BigInteger/);
  await expect(page.locator(".parameters")).toHaveText("pow(int)");
  await page.keyboard.type("70));");
  await expect(darn.code).toContainText("import java.math.BigInteger;");
  await expect(darn.panel("Console")).toContainText("1180591620717411303424");
  await expect(page.locator(".parameters")).toBeHidden();
});

test("a name is described, and leads to its definition in another file", async ({ darn }) => {
  await darn.button("SearchTest.java").click();
  const name = darn.code.getByText("indexOf", { exact: true }).first();
  await name.hover();
  await expect(darn.page.locator(".description")).toContainText("static int indexOf(int[] sorted, int target)");
  await expect(darn.page.locator(".description")).toContainText("The position of target");
  await name.click({ modifiers: ["ControlOrMeta"] });
  await expect(darn.button("Search.java")).toHaveAttribute("aria-current", "true");
  await expect(darn.page.locator(".cm-activeLine")).toContainText("static int indexOf");
});

test("search finds text in this file and in all, and the usual keys work", async ({ darn }) => {
  const { keyboard } = darn.page;
  await darn.code.click();
  await keyboard.press("ControlOrMeta+f");
  await keyboard.type("middle");
  await expect(darn.page.locator(".cm-searchMatch")).toHaveCount(6);
  await keyboard.press("ControlOrMeta+Shift+f");
  await darn.page.getByLabel("Text to find").fill("NUMBERS, 99");
  await keyboard.press("Enter");
  await expect(darn.page.locator(".cm-activeLine")).toContainText("numbers, 99");
  await keyboard.press("ControlOrMeta+/");
  await expect(darn.page.locator(".cm-activeLine")).toContainText("// assertEquals");

  await darn.paste("class SearchTest { Scanner in; }");
  await darn.page.locator(".cm-lintRange-error").hover();
  await expect(darn.page.locator(".cm-diagnostic code").first()).toHaveText("Scanner");
  await keyboard.press("Alt+Enter");
  await expect(darn.code).toContainText("import java.util.Scanner;");
});
