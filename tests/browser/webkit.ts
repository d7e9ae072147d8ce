// WebKit, which Playwright drives only in a build of its own. This is an ordinary WebKitGTK, through its WebDriver.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { test as base, expect } from "@playwright/test";
import { Builder, By, type WebDriver } from "selenium-webdriver";
import { findFreePort } from "selenium-webdriver/net/portprober.js";

export class WebKitPage {
  constructor(
    readonly driver: WebDriver,
    private readonly site: string,
  ) {}

  /** `address` is relative to the site. */
  async visit(address = "./"): Promise<void> {
    await this.driver.get("about:blank");
    await this.driver.get(new URL(address, this.site).href);
    await this.settled();
  }

  async settled(): Promise<void> {
    await expect.poll(() => this.attribute(".results", "aria-busy")).toBe("false");
  }

  text(selector: string): Promise<string> {
    return this.driver.executeScript((it: string) => document.querySelector(it)?.textContent ?? "", selector);
  }

  attribute(selector: string, name: string): Promise<string | null> {
    const read = (selector: string, name: string) => document.querySelector(selector)?.getAttribute(name);
    return this.driver.executeScript(read, selector, name);
  }

  async shows(selector: string, text: string): Promise<void> {
    await expect.poll(() => this.text(selector)).toContain(text);
  }

  async press(button: string): Promise<void> {
    await expect(() => this.driver.findElement(By.xpath(`//button[normalize-space()="${button}"]`)).click()).toPass({
      timeout: 60_000,
    });
  }
}

export const test = base.extend<{ webkit: WebKitPage }>({
  webkit: async ({ baseURL }, use, info) => {
    const [port, home] = [await findFreePort(), info.outputPath("home")];
    const server = `http://127.0.0.1:${port}`;
    const env = { ...process.env, HOME: home, WEBKIT_DISABLE_COMPOSITING_MODE: "1" };
    const command = ["--auto-servernum", process.env.WEBKIT_DRIVER ?? "", `--port=${port}`];
    const child = spawn("xvfb-run", command, { env, detached: true, stdio: "ignore" });
    try {
      await expect(() => fetch(`${server}/status`)).toPass({ timeout: 60_000 });
      const driver = await new Builder().usingServer(server).withCapabilities({ browserName: "MiniBrowser" }).build();
      await driver.manage().window().setRect({ width: 1280, height: 900 });
      await use(new WebKitPage(driver, baseURL ?? ""));
      await driver.quit();
    } finally {
      if (child.pid) process.kill(-child.pid);
      await once(child, "exit");
    }
  },
});
