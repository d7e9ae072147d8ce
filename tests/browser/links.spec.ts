import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { deflateSync, inflateSync } from "node:zlib";
import { type Locator, expect } from "@playwright/test";
import { type Darn, test, visit } from "./darn";

/** Unpacks a link as docs/formats.md says, and packs it again. */
function altered(link: string, alter: (json: string) => string): string {
  const [, site, payload = ""] = /(.*)#v1\.\d+\.(.*)z/.exec(link) ?? [];
  const packed = deflateSync(alter(inflateSync(Buffer.from(payload, "base64url")).toString())).toString("base64url");
  return `${site}#v1.${packed.length}.${packed}z`;
}

test("a link opened in a fresh profile shows the same run, and says so", async ({ darn, stranger }) => {
  await darn.load({ "Roll.java": 'void main() { IO.println(IO.readln() + " rolls " + new Random().nextInt()); }' });
  await darn.page.getByLabel("Input for the program").fill("Ada");
  await darn.page.keyboard.press("Enter");
  await expect(darn.panel("Console")).toContainText(/Ada rolls -?\d+/);
  await darn.button("Share").click();
  await darn.page.getByLabel("What did you expect").fill("<b>a six</b>");
  await expect(darn.dialog).toContainText(/\d+ characters\. It holds Roll\.java, what you typed as input/);
  await darn.button("Close").click();
  const link = await darn.link();

  const other = await visit(stranger, link);
  await expect(other.notices).toContainText("Expected: <b>a six</b>");
  await expect(other.notices).toContainText("✓ Reproduced.");
  await expect(other.panel("Console").locator("pre")).toHaveText(
    await darn.panel("Console").locator("pre").innerText(),
  );
  await other.button("Run afresh").click();
  await expect(other.notices).toContainText("Changed since it was sent.");
  await stranger.goto(altered(link, (json) => json.replace('"seed":1,', '"seed":2,')));
  await expect(other.notices).toContainText("Not reproduced.");
});

test("a link that arrives just as an edit has been saved still opens", async ({ darn }) => {
  await darn.load({ "First.java": 'void main() { IO.println("from the link"); }' });
  const link = await darn.link();
  await darn.load({ "Second.java": 'void main() { IO.println("from the desk"); }' });
  await expect(darn.panel("Console")).toContainText("from the desk");
  // Saving clears the fragment, and may do so before the browser tells of the new one.
  await darn.page.evaluate((address) => {
    location.href = address;
    history.replaceState(null, "", location.pathname);
  }, link);
  await expect(darn.panel("Console")).toContainText("from the link");
});

test("a link holds the panel and the moment @firefox", async ({ darn, stranger }) => {
  await darn.tab("Run").click();
  await darn.button("Go to the start").click();
  const position = darn.panel("Timeline").locator(".position");
  for (let moment = 1; moment < 9; moment++) {
    await expect(position).toContainText(`Moment ${moment} of`);
    await darn.button("Step into").click();
  }
  await expect(position).toHaveText(/^Moment 9 of \d+$/);
  const other = await visit(stranger, await darn.link());
  await expect(other.panel("Timeline").locator(".position")).toHaveText(await position.innerText());
  await expect(other.notices).toContainText("✓ Reproduced.");
  const shown = ({ page }: Darn): Locator => page.getByRole("tabpanel", { name: "Run" });
  await expect(shown(other)).toHaveText((await shown(darn).textContent()) ?? "");
});

test("the command's link and the golden link reproduce in the page", async ({ page, baseURL }) => {
  const command = ["link", "static/examples/02-grades", "--site", String(baseURL)];
  const darn = await visit(page, execFileSync("target/debug/darn", command, { encoding: "utf8" }).trim());
  await expect(darn.notices).toContainText(/Reproduced.*1 failed/);
  await page.goto(`./#${readFileSync("engine/share/tests/golden/v1.link", "utf8").trim()}`);
  await expect(darn.panel("Console")).toContainText("Hello, Ada");
  await expect(darn.notices).toContainText(/It should greet 🧵.*Reproduced/);
});

test("a link that is cut off, damaged or too new says so", async ({ darn }) => {
  const link = await darn.link();
  const cases = [
    [link.slice(0, -200), /cut off: \d+ of its \d+ characters/],
    [link.slice(0, -60) + "AAAA" + link.slice(-56), /damaged/],
    [link.replace("#v1.", "#v9."), /newer Darn/],
  ] as const;
  for (const [address, message] of cases) {
    await darn.page.goto(address);
    await expect(darn.page.getByRole("alert")).toContainText(message);
  }
  await darn.page.reload();
  await expect(darn.page.getByRole("alert")).toContainText("newer Darn");
  await expect(darn.tally).toHaveText("1 failed, 3 passed");
});

test("Share copies a bug report", async ({ darn, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const link = await darn.link();
  await darn.button("Share").click();
  await darn.button("Copy as a bug report").click();
  await expect(darn.dialog).toContainText("Copied");
  const report = await darn.page.evaluate(() => navigator.clipboard.readText());
  expect(report).toContain("SearchTest.findsEveryOne (SearchTest.java:21): expected: <1> but was: <-1>");
  expect(report).toContain(`(<${link}>)`);
});

test("an oversized workspace goes as a file, or by a short link that fetches after a click", async ({
  darn,
  stranger,
}) => {
  await darn.load({ "Big.java": `void main() { IO.println("big"); }\n// ${randomBytes(70_000).toString("base64")}` });
  await darn.button("Share").click();
  await expect(darn.dialog).toContainText("too large for a link");
  await expect(darn.dialog).toContainText("And the outcome");
  const file = await darn.download("Darn file");
  await darn.page.getByLabel("A gist or a commit").fill("https://gist.github.com/someone/0123abcd");
  const short = await darn.page.getByLabel("Short link").inputValue();

  const raw_url = "https://gist.githubusercontent.com/someone/0123abcd/raw/Big.darn";
  const asked: string[] = [];
  await stranger.route(/^https:/, (route) => {
    asked.push(route.request().url());
    const json = { files: { "Big.darn": { raw_url, size: 1 } } };
    return route.fulfill(route.request().url() === raw_url ? { path: file } : { json });
  });
  const other = await visit(stranger, short);
  await expect(other.notices).toContainText("points to gist.github.com/0123abcd");
  await other.button("Fetch from GitHub").dispatchEvent("click");
  await other.settled();
  expect(asked).toEqual([]);
  await other.button("Fetch from GitHub").click();
  await expect(other.notices).toContainText("Reproduced");
  expect(asked).toEqual(["https://api.github.com/gists/0123abcd", raw_url]);
});
