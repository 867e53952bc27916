// A report's links and printing in Firefox, which Playwright drives only in a build of its own.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { launch, type Page } from "puppeteer-core";
import { losing, withReport } from "./report";

async function inFirefox(words: string[], use: (page: Page) => Promise<void>): Promise<void> {
  const browser = await launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? "/usr/bin/firefox-esr",
    // It must ask nothing of the network.
    extraPrefsFirefox: { "network.proxy.type": 0, "network.dns.disabled": true },
  });
  try {
    await withReport(words, async (url) => {
      const page = await browser.newPage();
      await page.goto(url);
      await use(page);
    });
  } finally {
    await browser.close();
  }
}

async function printed(page: Page): Promise<string[]> {
  const input = await page.pdf({ format: "a4" });
  return execFileSync("pdftotext", ["-", "-"], { input }).toString().split("\f");
}

test("a caveat's link opens its run, and shows it", () =>
  inFirefox(
    [
      "tests/browser/cases/unjudged.yaml",
      "--set",
      "vary.outage=[5s, 10min]",
      "--strategy",
      "sequential",
    ],
    async (page) => {
      const shown = () =>
        page.$eval(
          "#run-2",
          (run) => run.checkVisibility() && run.getBoundingClientRect().top < innerHeight,
        );
      assert.equal(await shown(), false);
      await page.click("#caveats a");
      await page.waitForFunction(() => location.hash === "#run-2");
      assert.equal(await shown(), true);
    },
  ));

test("the map is printed on one page with its legend and its list, and without its buttons", () =>
  inFirefox(["tests/browser/cases/route.yaml", ...losing], async (page) => {
    const pages = await printed(page);
    assert.ok(
      pages.some(
        (text) => text.includes("tunnel 'underpass', and loses") && text.includes("lost reading"),
      ),
    );
    assert.ok(!pages.join().includes("GeoJSON"));
  }));

test("a large graph is printed in pieces", () =>
  inFirefox(["tests/browser/cases/large.yaml", "--budget", "1"], async (page) => {
    const pieces = (await printed(page)).filter((text) => /Row \d+ of/.test(text));
    assert.ok(pieces.length > 3);
    for (const name of ["hall0-approach", "hall24-leave"])
      assert.ok(pieces.join().includes(name), name);
  }));
