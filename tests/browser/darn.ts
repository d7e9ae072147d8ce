// The page, as its tests use it.

import { type Locator, type Page, test as base, expect } from "@playwright/test";

export class Darn {
  constructor(readonly page: Page) {}

  panel(name: string): Locator {
    return this.page.getByRole("region", { name, exact: true });
  }

  button(name: string): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  get code(): Locator {
    return this.page.locator(".cm-content");
  }

  get tally(): Locator {
    return this.page.locator(".tab-bar .tally");
  }

  tab(name: string): Locator {
    return this.page.getByRole("tab", { name, exact: true });
  }

  async settled(): Promise<void> {
    await expect(this.page.locator(".results")).toHaveAttribute("aria-busy", "false");
  }

  async openExample(title: string): Promise<void> {
    await this.page.getByLabel("Examples").selectOption(title);
    await this.settled();
  }

  /** Replaces the text of the file that is shown, as pasting would. */
  async paste(text: string): Promise<void> {
    await this.code.click();
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.code.evaluate((editor, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
    }, text);
  }

  /** Replaces the end of a line, key by key. */
  async retype(line: string, count: number, keys: string): Promise<void> {
    await this.page.locator(".cm-line", { hasText: line }).click();
    await this.page.keyboard.press("End");
    for (let i = 0; i < count; i++) await this.page.keyboard.press("Backspace");
    await this.page.keyboard.type(keys);
  }

  /** Replaces all files. */
  async load(files: Record<string, string>): Promise<void> {
    const old = await this.page.locator(".files .name").allTextContents();
    for (const [path, text] of Object.entries(files)) {
      await this.page.getByLabel("New file").fill(path);
      await this.page.keyboard.press("Enter");
      await this.paste(text);
    }
    for (const path of old) await this.button(`Delete ${path}`).click();
    await this.settled();
  }
}

export const test = base.extend<{ darn: Darn }>({
  darn: async ({ page }, use) => {
    const errors: Error[] = [];
    page.on("pageerror", (error) => errors.push(error));
    page.on("dialog", (dialog) => void dialog.accept());
    await page.goto("./");
    const darn = new Darn(page);
    await darn.settled();
    await use(darn);
    expect(errors.filter(({ message }) => !message.includes("on purpose"))).toEqual([]);
  },
});
