// A campaign's report, in Chromium. firefox_test.ts has its links and its printing.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import type { Page } from "playwright-core";
import { withPage } from "./browser";
import { losing, withReport } from "./report";

function onReport(words: string[], use: (page: Page) => Promise<void>): Promise<void> {
  return withReport(words, (url) =>
    withPage(async (page) => {
      await page.goto(url);
      await use(page);
    }),
  );
}

async function saved(page: Page, button: string): Promise<string> {
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: button, exact: true }).click();
  return readFileSync(await (await download).path(), "utf8");
}

test("the map tells an underpass from being out of range, and so does the finding", () =>
  onReport(["tests/browser/cases/route.yaml", ...losing], async (page) => {
    const stroke = (state: string) => page.locator(`.leg.${state}`).first().getAttribute("stroke");
    assert.notEqual(await stroke("obstacle"), await stroke("range"));
    for (const label of [/^underpass: \d+ lost$/, /^out of range: \d+ lost$/])
      assert.ok(await page.locator(".site-map text", { hasText: label }).first().isVisible());
    assert.match(await page.locator("#failures").innerText(), /van was in the tunnel 'underpass'/);
    // The card's sum is that of the map.
    const lost = [...(await page.locator(".journey").innerText()).matchAll(/loses (\d+)/g)];
    const sum = lost.reduce((all, [, count]) => all + Number(count), 0);
    assert.match(await page.locator(".loss").first().innerText(), new RegExp(`lost ${sum} of`));
  }));

test("the slider moves the van past a handover and through an underpass, and the map is saved", () =>
  onReport(["scenarios/two-masts.yaml", ...losing], async (page) => {
    await page.locator(".site-map text", { hasText: "handover to hill" }).first().waitFor();
    const left = async (selector: string) =>
      (await page.locator(selector).first().boundingBox())?.x ?? NaN;
    const [van, cursor] = [await left(".mover circle"), await left(".cursor")];
    // The underpass is from 3:00 to 4:40.
    await page.getByLabel("Time", { exact: true }).fill("230");
    assert.equal(
      await page.locator("output").textContent(),
      "3:50 van is in the tunnel 'underpass'",
    );
    assert.ok((await left(".mover circle")) > Math.max(van, await left(".leg.obstacle")));
    assert.ok((await left(".cursor")) > cursor);
    await page.locator(".timeline .step").first().click();
    assert.match((await page.locator("output").textContent()) ?? "", /^(0:59|1:00) van is online/);

    const picture = await saved(page, "SVG");
    const parsed = await page.evaluate(
      (text) => new DOMParser().parseFromString(text, "image/svg+xml").documentElement.localName,
      picture,
    );
    assert.equal(parsed, "svg");
    const { features } = JSON.parse(await saved(page, "GeoJSON"));
    const of = (kind: string) =>
      features.filter((one: { properties: { kind: string } }) => one.properties.kind === kind);
    // 300 m north of the origin.
    assert.deepEqual(of("station")[0].geometry.coordinates, [13.71, 45.272698]);
    // The defect loses a reading every 5 s, from the notice of the outage to its end.
    const times = of("lost-reading").map((one: { properties: { t: number } }) => one.properties.t);
    assert.ok(times.length >= 14 && times.every((t: number) => t > 180 && t < 290));
  }));

test("a card's commands work from the report's folder", () =>
  onReport(["tests/browser/cases/pairs.yaml", ...losing], async (page) => {
    const commands = await page.locator(".trouble").first().locator(".command").allInnerTexts();
    assert.deepEqual(
      commands.map((command) => command.split(" ")[1]),
      ["replay", "shrink", "run"],
    );
    const cwd = dirname(fileURLToPath(page.url()));
    const statuses = commands.map((command) => spawnSync(command, { cwd, shell: true }).status);
    assert.deepEqual(statuses, [1, 0, 1]);
    const rows = await page.locator("#goals tr").allInnerTexts();
    assert.deepEqual(
      rows.map((row) => /^pair (. -> .)\s+run \d$/.exec(row)?.[1]),
      ["a -> x", "a -> y", "b -> y"],
    );
    assert.equal(await page.locator(".legend", { hasText: "which failed" }).count(), 1);
  }));

test("a pair in which no link went down is not executed, and availability says why", () =>
  onReport(["tests/browser/cases/field-coverage.yaml"], async (page) => {
    assert.match(await page.locator(".tiles").innerText(), /1 of 2 feasible pairs/);
    assert.match(
      await page.locator("#goals").innerText(),
      /near -> near\s+not executed: no link went down/,
    );
    const availability = await page.locator("#availability").innerText();
    assert.match(availability, /outages: field/);
    assert.match(availability, /near\s+90%\s+0%\s+0%/);
    // It leaves the range of 116 m after 106 m of 490.
    assert.match(availability, /far\s+90%\s+78%\s+78%/);
  }));

test("another device's outage executes no goal, and a fleet's availability is its mean", () =>
  onReport(["tests/browser/cases/others-outage.yaml"], async (page) => {
    assert.match(await page.locator(".tiles").innerText(), /0 of 1 feasible pair/);
    // One of the two scouts is beyond 116 m from 5.55 s on, which is for 44% of their 50 s.
    assert.match(await page.locator("#availability").innerText(), /away\s+0%\s+44%/);
  }));

test("a phone needs no scrolling sideways, and a dark screen gets a dark page", () =>
  onReport(["scenarios/two-masts.yaml", ...losing], async (page) => {
    await page.setViewportSize({ width: 390, height: 800 });
    const beyond = await page
      .locator("td, th, li, .command, .tiles b")
      .evaluateAll((all) =>
        all.filter((one) => one.getBoundingClientRect().right > 390).map((one) => one.textContent),
      );
    assert.deepEqual(beyond, []);
    assert.ok(
      ((await page.locator(".findings td:last-child").first().boundingBox())?.width ?? 0) > 340,
    );
    const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    await page.emulateMedia({ colorScheme: "dark" });
    assert.equal(await paper(), "rgb(22, 28, 34)");
    await page.emulateMedia({ media: "print" });
    assert.equal(await paper(), "rgb(255, 255, 255)");
  }));

test("a large graph fits the screen whole, and is printed in legible pieces", () =>
  onReport(["tests/browser/cases/large.yaml", "--budget", "1"], async (page) => {
    const width = async () => (await page.locator(".graph svg").boundingBox())?.width ?? NaN;
    assert.ok((await width()) < 1440);
    await page.getByLabel("Full size").check();
    assert.ok((await width()) > 3000);
    await page.emulateMedia({ media: "print" });
    const scale = await page
      .locator(".piece svg")
      .first()
      .evaluate((piece: SVGSVGElement) => piece.getScreenCTM()?.a ?? 0);
    // Names are 12 units high, and a point is 4/3 px.
    assert.ok(12 * scale * 0.75 >= 8);
  }));
