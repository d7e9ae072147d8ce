import { expect } from "@playwright/test";
import { Cursor } from "./cursor";
import { test, visit } from "./darn";

const SHOP = "tests/traces/Shop.java";

test("the cursor and what is unfolded stay through edits, and through broken text", async ({ darn }) => {
  const cursor = await Cursor.on(darn, SHOP);
  await cursor.visit("total += price", 2);
  await darn.button("Parts of stock").click();
  await expect(cursor.value("price")).toHaveText("45");
  await expect(cursor.value('"ink"')).toHaveText("9");

  await cursor.typeOver("int price = discount", "10", "20");
  await expect(cursor.value("price")).toHaveText("40");
  await expect(cursor.value("i")).toHaveText("1");

  await cursor.typeOver("int total = 0", "0", "");
  await expect(darn.panel("Run")).toContainText("as near as the run gets");
  await expect(cursor.value("delivered")).toHaveText("7");
  await darn.page.keyboard.type("5");
  await expect(cursor.value("total")).toHaveText("165");
  await expect(cursor.value('"ink"')).toHaveText("9");
  await expect(cursor.line).toContainText("total += price");
});

test("a failing test is explored, and its moment travels in a link", async ({ darn, browser }) => {
  const cursor = new Cursor(darn);
  await darn.button("Explore its run").first().click();
  await expect(cursor.line).toHaveClass(/throwing/);
  for (let i = 0; i < 3; i++) await darn.button("Step back into").click();
  await darn.settled();
  const state = async ({ page } = darn) => page.locator(".whereabouts, .values, .position").allInnerTexts();
  const [seen, link] = [await state(), await darn.link()];
  expect(seen.join()).toContain("About to run");

  const context = await browser.newContext();
  expect(await state(await visit(await context.newPage(), link))).toEqual(seen);
  await context.close();
});

test("keys, the slider and the console move the cursor", async ({ darn, page }) => {
  const cursor = await Cursor.on(darn, SHOP);
  await cursor.visit("int price = discount");
  for (const [key, line] of [
    ["F11", "static int discount"],
    ["F10", "int off"],
    ["Shift+F11", "total += price"],
    ["Alt+F11", "return price - off"],
    ["Alt+Shift+F11", "int price = discount"],
    ["F10", "total += price"],
    ["Alt+F10", "int price = discount"],
  ]) {
    await page.keyboard.press(key);
    await expect(cursor.line).toContainText(line);
  }
  const marks = async (kind: string) => (await page.locator(`.slider .${kind}`).getAttribute("d"))?.split("M").slice(1);
  expect([(await marks("prints"))?.length, (await marks("throws"))?.length]).toEqual([3, 1]);
  expect((await marks("own"))?.length).toBeGreaterThan(2);

  await cursor.slider.press("Home");
  await expect(cursor.line).toContainText("void main");
  await expect(cursor.console.locator(".future").first()).toContainText("sold pen");

  await cursor.console.click({ position: { x: 30, y: 30 } });
  await expect(cursor.line).toContainText('println("sold "');
  await expect(cursor.value("i")).toHaveText("1");
  await expect(cursor.console.locator(".future").first()).toHaveText(/^sold ink/);
});

test("values show in the tree, in the text, as calls, as a table and as a diagram", async ({ darn, page }) => {
  const cursor = await Cursor.on(darn, SHOP);
  await expect(cursor.value("stock")).toHaveText('{"ink"=9, "pen"=7}');
  await cursor.visit("sold++");
  await expect(page.locator(".values .changed .name")).toHaveText(["total"]);
  await expect(page.locator('.line-note[data-text="total = 180"]')).toHaveCount(1);
  await page.locator(".cm-line", { hasText: "total += price" }).hover({ position: { x: 125, y: 8 } });
  await expect(page.locator(".value-tip")).toHaveText("total = 180");
  await page.getByLabel("Watch", { exact: true }).fill("cart.get(i).name().repeat(2)");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("list", { name: "Watches" })).toContainText('"penpen"');

  await cursor.visit("int off");
  await expect(page.getByRole("list", { name: "Call stack" }).getByRole("button")).toHaveText([/discount/, /main/]);
  await darn.button("Calls").click();
  await expect(page.getByRole("list", { name: "Call tree" })).toContainText("Shop.discount(50, 10) → 45");

  await cursor.visit("int[] squares");
  await darn.button("Loop").click();
  await expect(page.locator(".iterations tbody tr").last().locator("td")).toHaveText(["1", "45", "225", "2"]);
  await darn.button("Objects").click();
  const shared = page.locator(".diagram [data-object]", { hasText: /^Nodevalue2/ });
  await expect(page.locator(`.arrow[data-to="${await shared.getAttribute("data-object")}"]`)).toHaveCount(2);
});

test("Why? leads through a map to the write behind a value", async ({ darn, page }) => {
  const cursor = await Cursor.on(darn, SHOP);
  await darn.button("Why left").click();
  const causes = page.getByRole("group", { name: "Why this value?" }).locator("li");
  await expect(causes.locator("code")).toHaveText(["left is 6", "left = 6", "stored 7", "delivered = 7"]);
  await causes.last().click();
  await expect(cursor.line).toContainText("int delivered = 7");
});

test("a focus starts the trace at a call, whose values and new fields can be set", async ({ darn, page }) => {
  const cursor = await Cursor.on(darn, "tests/traces/Slow.java");
  await cursor.clickBeside("int scale", ".focus-gutter");
  await expect(page.locator(".position")).toHaveText(/^End of \d moments/);
  await cursor.typeOver("int base = 1", "= 1", "= 1, bonus");
  await cursor.typeOver("int result", "+ 1", "+ bonus");
  for (const [target, value, output] of [
    ["n", "6 * 7", "42"],
    ["bonus", "100", "142"],
  ]) {
    await page.getByLabel("Variable or field").fill(target);
    await page.getByLabel("Its value at the focus").fill(value);
    await darn.button("Set").click();
    await expect(cursor.console).toHaveText(`prepared\n${output}\n`);
  }
  await darn.button("Clear focus").click();
  await expect(cursor.console).toHaveText("prepared\n9\n");
});

test("files and input are as of the cursor, and sleeps play at real speed", async ({ darn, page }) => {
  const cursor = await Cursor.on(darn, "tests/traces/Diary.java");
  await darn.panel("Console").getByRole("textbox").fill("Ada");
  await page.keyboard.press("Enter");
  await expect(cursor.console).toContainText("Hello Ada");
  await darn.button("Run settings").click();
  await page.getByRole("textbox", { name: "Input", exact: true }).fill("Grace\n");
  await expect(cursor.console).toContainText("Hello Grace");

  await cursor.visit("Thread.sleep");
  await expect(page.locator(".written-file pre")).toHaveText("one");
  await darn.button("Play at real speed").click();
  await expect(page.locator(".position")).toHaveText(/^End/);
  await expect(page.locator(".written-file pre")).toHaveText("one two");
});

test("the console knows returns and colours, and chance is held until Run afresh", async ({ darn, page }) => {
  const cursor = await Cursor.on(darn, "tests/traces/Dice.java");
  await page.getByLabel("What to run").selectOption("Roll");
  await darn.button("Run settings").click();
  await page.getByLabel("Arguments").fill('one "and two"');
  await page.keyboard.press("Enter");
  await expect(cursor.console).toHaveText(/^\[one, and two\] 0\.\d+\s*$/);
  await expect(cursor.console.locator("[style*=ansi-1]")).toHaveText(/^0\.\d+$/);
  await expect(darn.panel("Console")).toContainText("held fixed");
  const first = (await cursor.console.textContent()) ?? "";
  await cursor.typeOver("rolling", "rolling", "wait");
  await expect(cursor.console).toHaveText(first);
  await darn.button("Run afresh").first().click();
  await expect(cursor.console).not.toHaveText(first);
});

test("a returned value is corrected, and the run is seen after the patch", async ({ darn, page }) => {
  const source = `public class Area {
    static int area(int width, int height) {
        return width + height;
    }

    public static void main(String[] args) {
        int floor = area(3, 5);
    }
}`;
  await darn.load({ "Area.java": source });
  await darn.button("Calls").click();
  await darn.button("Correct Area.area(3, 5)").click();
  await expect(darn.calls.first()).toContainText("gives 8");
  await expect(darn.calls.first().getByLabel("What it should give")).toBeFocused();
  await page.keyboard.type("15");
  await expect(darn.tally).toContainText("1 fail");
  await darn.button("Repair").click();
  await darn.button("Apply").first().click();
  await darn.button("Explore its run").click();
  await expect(page.getByRole("list", { name: "Call tree" })).toContainText("Area.area(3, 5) → 15");
});
