import { expect } from "@playwright/test";
import { test } from "./darn";

const FARE = `void main() {
    int age = 65;
    int fare = 12;
    if (age > 65) {
        fare = 8;
    }
    IO.println("Fare: " + fare);
}
`;

test("a line that never ran is dimmed, and says why", async ({ darn, page }) => {
  await darn.openFile("Fare.java", FARE);
  await darn.tab("Run").click();
  await expect(darn.code.locator(".unrun")).toContainText(["fare"]);
  await page.locator(".cm-lineNumbers").getByText("5", { exact: true }).click();
  const why = page.getByRole("group", { name: "Why this value?" });
  await expect(why).toContainText("age > 65 is false");
  await expect(why).toBeInViewport();
});

test("an expression is stepped through, and a print is asked about", async ({ darn, page }) => {
  await darn.openFile("Fare.java", FARE);
  await darn.settled();
  await page.locator(".cm-lineNumbers").getByText("4", { exact: true }).click();
  const parts = page.getByRole("group", { name: "Parts of the statement" });
  await darn.button("Next part").click();
  await expect(parts).toContainText("age is 65");
  await darn.button("Next part").click();
  await expect(parts).toContainText("age > 65 is false");
  await expect(darn.code.locator(".moment-part")).toContainText(["age"]);

  await page.locator(".cm-lineNumbers").getByText("7", { exact: true }).click();
  await darn.button("Why is this printed?").click();
  await expect(page.getByRole("group", { name: "Why this value?" })).toContainText("fare = 12");
});

test("Objects shows every call, an index, and which strings are the same", async ({ darn, page }) => {
  const source = `int at(int[] row, int i) {
    return row[i];
}
void main() {
    String a = "plum", b = a, c = new String(a), alone = "fig";
    at(new int[] {4, 5, 6}, 2);
}
`;
  await darn.openFile("Plums.java", source);
  await darn.settled();
  await page.locator(".cm-lineNumbers").getByText("2", { exact: true }).click();
  await darn.button("Objects").click();
  const diagram = page.getByRole("group", { name: "Object diagram" });
  await expect(diagram.locator(".title")).toContainText(["main", "String", "String", "at", "int[]"]);
  await expect(diagram.locator(".marker")).toHaveText("▴i");
  await expect(diagram.locator(".arrow")).toHaveCount(4);
});
