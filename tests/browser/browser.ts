// Headless Chromium, for tests of any page.

import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { chromium, type Page } from "playwright-core";

export const notspot = resolve("build/notspot");

function findChromium(): string {
  const found =
    process.env.CHROMIUM ??
    (process.env.PATH ?? "")
      .split(delimiter)
      .map((folder) => join(folder, "chromium"))
      .find(existsSync);
  if (!found) throw new Error("there is no chromium on PATH; name one in CHROMIUM");
  return found;
}

/** Fails if a script of the page throws, or if the page asks for anything outside this machine.
 * A failure leaves its picture in build/browser/. */
export async function withPage(use: (page: Page) => Promise<void>): Promise<void> {
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking"],
  });
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    page.setDefaultTimeout(60_000);
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.stack ?? error.message));
    page.on("request", (request) => {
      if (!/^(http:\/\/127\.0\.0\.1:|file:|data:|blob:|about:)/.test(request.url()))
        faults.push(`the page asked for ${request.url()}`);
    });
    await use(page).catch(async (error: Error) => {
      faults.push(error.stack ?? error.message);
      await page.screenshot({ path: resolve("build/browser/failure.png") });
    });
    if (faults.length > 0) throw new Error(faults.join("\n"));
  } finally {
    await browser.close();
  }
}

export async function withFolder(use: (folder: string) => Promise<void>): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "notspot-browser-"));
  try {
    await use(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
