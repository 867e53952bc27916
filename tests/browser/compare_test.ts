import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import type { Locator, Page } from "playwright-core";
import { notspot, withFolder, withPage } from "./browser";

const model = `<img src=x onerror="throw 1">_50%`;
const ramp = "</script><b>冷库";

// At 0.5 the tunnel and the cave are a zone each. At 0.3 the ramp joins the tunnel's.
const scenario = {
  name: model,
  app: { sample: "20s" },
  process: {
    start: "road",
    steps: {
      road: {},
      [ramp]: { outage: 0.4 },
      tunnel: { outage: 0.9, duration: "3min" },
      cave: { outage: 0.7, duration: "1s" },
      depot: {},
    },
    transitions: [
      { from: "road", to: ramp },
      { from: ramp, to: "tunnel" },
      "tunnel -> depot",
      "road -> cave -> depot",
    ],
  },
};

const study = `
scenario: s.yaml
set: {app.faults: [peers-not-told]}
sweep: {strategy: [sequential, random], criterion: [each-border-once, all-border-pairs]}
seeds: 4
`;

async function download(page: Page, button: Locator): Promise<string> {
  const [file] = await Promise.all([page.waitForEvent("download"), button.click()]);
  return readFileSync(await file.path(), "utf8");
}

/** The words of an SVG file, which must be well-formed. */
function wordsOf(page: Page, svg: string): Promise<string[]> {
  return page.evaluate((text) => {
    const root = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
    if (!(root instanceof SVGSVGElement) || root.querySelector("parsererror"))
      throw new Error("this is no SVG");
    return [...root.querySelectorAll("text")].map((each) => each.textContent ?? "");
  }, svg);
}

async function stepsMarked(page: Page, className: string): Promise<string[]> {
  const steps = page.locator(`.process-map .node.${className} > text:first-of-type`);
  return (await steps.allTextContents()).sort();
}

async function namesStayText(page: Page): Promise<void> {
  assert.equal(await page.locator("img").count(), 0);
  assert.equal(await page.locator(".explorer h3").textContent(), model);
  assert.equal(await page.locator("#suites tbody td").first().textContent(), model);
}

async function sliderMovesZones(page: Page): Promise<void> {
  for (const [threshold, limited, summary] of [
    ["0.3", [ramp, "cave", "tunnel"], "2 zones, 2 feasible pairs"],
    ["0.4", ["cave", "tunnel"], "2 zones, 2 feasible pairs"],
    ["0.7", ["tunnel"], "1 zone, 1 feasible pair"],
    ["0.9", [], "0 zones, 0 feasible pairs"],
  ] as const) {
    await page.getByLabel("Threshold").fill(threshold);
    assert.deepEqual(await stepsMarked(page, "limited"), limited);
    assert.equal(await page.locator(".stops").innerText(), summary);
  }
}

async function testCaseLeadsToItsRun(page: Page): Promise<void> {
  const failing = page.locator("option", { hasText: "4 steps, fails" }).first();
  await page.getByLabel("Test case").selectOption(await failing.getAttribute("value"));
  assert.deepEqual(await stepsMarked(page, "taken"), [ramp, "depot", "road", "tunnel"]);
  const width = (selector: string) =>
    page
      .locator(`.process-map .edge${selector} > path`)
      .first()
      .evaluate((path) => Number.parseFloat(getComputedStyle(path).strokeWidth));
  assert.ok((await width(".taken")) >= 2 * (await width(":not(.taken)")));
  assert.equal(await page.locator("output").textContent(), "0.5");

  const card = page.locator(".card:visible");
  assert.ok(await card.locator("svg.timeline").isVisible());
  const messages = card.locator(".saveable", { hasText: "Messages" });
  const saved = await download(page, messages.getByRole("button"));
  const words = await wordsOf(page, saved);
  // The tunnel begins after two steps of 30 s, and peers must be told within 90 s.
  const story = [
    "step tunnel",
    "device: link-down",
    "peers-told fails, to 2:30",
    "device: link-up",
  ];
  assert.deepEqual(
    words.filter((word) => story.includes(word)),
    story,
  );
  assert.ok(words.includes(`step ${ramp}`));
  assert.match(saved, /<path class="arrow"[^>]* fill="none"[^>]* stroke="rgb/);
}

async function tablesAndFiguresDownload(page: Page): Promise<void> {
  const table = page.locator("#strategies");
  const lines = (await download(page, table.getByText("CSV"))).trimEnd().split("\n");
  assert.match(lines[0] ?? "", /^model,criterion,strategy,seeds,/);
  assert.equal(lines.length, 1 + 2 * 2);
  assert.ok(
    lines[1]?.startsWith(`"${model.replaceAll('"', '""')}",each-border-once,sequential,4,`),
  );
  const latex = await download(page, table.getByText("LaTeX"));
  assert.match(latex, /\\begin\{tabular\}.*\\textless\{\}img.*\\_50\\%.*each-border-once/s);
  const figure = page.locator("#by-strategy figure").first();
  const words = await wordsOf(page, await download(page, figure.getByText("SVG")));
  for (const word of ["Coverage executed against trials", "sequential", "random"])
    assert.ok(words.includes(word), word);
}

async function seriesDifferWithoutColour(page: Page): Promise<void> {
  const dashes = await page
    .locator("#by-strategy figure")
    .first()
    .locator("[stroke-dasharray]")
    .evaluateAll((lines) => lines.map((line) => line.getAttribute("stroke-dasharray")));
  assert.equal(new Set(dashes).size, 2);
}

async function fitsPaperAndPhone(page: Page): Promise<void> {
  const overflow = () => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  await page.setViewportSize({ width: 400, height: 800 });
  assert.equal(await overflow(), 0);
  await page.setViewportSize({ width: 718, height: 1000 }); // A4, less 1 cm on each side.
  await page.emulateMedia({ media: "print" });
  assert.equal(await overflow(), 0);
  assert.equal(await page.locator(".downloads:visible, .save:visible").count(), 0);
}

test("the comparison page", (t) =>
  withFolder(async (folder) => {
    const run = (...words: string[]) => spawnSync(notspot, words, { cwd: folder }).status;
    writeFileSync(join(folder, "s.yaml"), JSON.stringify(scenario));
    writeFileSync(join(folder, "study.yaml"), study);
    assert.equal(run("batch", "study.yaml", "--out", "out"), 1);
    assert.equal(run("compare", "out", "-o", "page.html"), 0);
    await withPage(async (page) => {
      await page.context().setOffline(true);
      await page.goto(pathToFileURL(join(folder, "page.html")).href);
      for (const check of [
        namesStayText,
        sliderMovesZones,
        testCaseLeadsToItsRun,
        tablesAndFiguresDownload,
        seriesDifferWithoutColour,
        fitsPaperAndPhone,
      ])
        await t.test(check.name, () => check(page));
    });
  }));
