// The editor loses and changes nothing behind its user's back.

import assert from "node:assert/strict";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import type { Locator, Page } from "playwright-core";
import { withFolder } from "./browser";
import {
  drag,
  keptCase,
  keys,
  middleOf,
  press,
  save,
  step,
  withEditor,
  withEditorIn,
} from "./editor";

const eightSteps = keptCase("eight-steps");
const warehouse = readFileSync("scenarios/warehouse.yaml", "utf8");

async function selectTransition(page: Page, from: string): Promise<void> {
  await step(page, from).click();
  await keys(page, "t");
}

function overlaps(elements: Locator): Promise<number> {
  return elements.evaluateAll((all) => {
    const boxes = all.map((one) => one.getBoundingClientRect()).filter(({ width }) => width > 0);
    const meet = (a: DOMRect, b: DOMRect) =>
      a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    return boxes.filter((a) => boxes.some((b) => meet(a, b))).length;
  });
}

test("a reload is announced, and undo takes back only the user's own edit", () =>
  withEditor(eightSteps, async ({ page, file }) => {
    await step(page, "road").click();
    await keys(page, "Enter", "'9s'", "Enter");
    await save(page);
    writeFileSync(file, `# theirs\n${readFileSync(file, "utf8")}recover: 3min\n`);
    await page.locator("#reloaded").waitFor();
    await press(page, "Undo");
    await save(page);
    assert.equal(readFileSync(file, "utf8"), `# theirs\n${eightSteps}recover: 3min\n`);

    rmSync(file);
    await page.locator("#gone").waitFor();
    await save(page);
    assert.equal(readFileSync(file, "utf8"), `# theirs\n${eightSteps}recover: 3min\n`);
  }));

test("a save says that what was typed has been refused", () =>
  withEditor(eightSteps, async ({ page }) => {
    for (const saving of [() => save(page), () => press(page, "Save")]) {
      await step(page, "road").click();
      await page.locator("#step-outage").fill("often");
      await saving();
      await page.locator("#toast.fail", { hasText: /^Saved without your last.*often/ }).waitFor();
      await save(page);
      await page.locator("#toast", { hasText: "Saved." }).waitFor();
    }
  }));

test("moving or adding a step changes its own lines alone, and the picture holds on reopening", () =>
  withEditor(warehouse, async ({ page, file }) => {
    const changed = () =>
      readFileSync(file, "utf8")
        .split("\n")
        .filter((line) => !warehouse.split("\n").includes(line));
    const place = (name: string) => step(page, name).getAttribute("transform");
    const [x, y] = await middleOf(step(page, "gate"));
    const dock = await place("dock");
    await drag(page, [x, y], [x + 60, y]);
    await save(page);
    assert.match(changed().join("\n"), /^ +gate: .*layout.*$/);
    await page.reload();
    assert.equal(await place("dock"), dock);
    await keys(page, "/", "'yard'", "Enter", "n", "'shed'", "Enter");
    await save(page);
    assert.equal(changed().length, 3);
    await page.reload();
    await step(page, "shed").waitFor();
    assert.equal(await overlaps(page.locator(".step .body")), 0);
  }));

test("ends stay as they were when a way out is deleted, or a way back is drawn", () =>
  withEditor(eightSteps, async ({ page, file }) => {
    await selectTransition(page, "lift");
    await keys(page, "Delete");
    await page.locator("#dead-ends", { hasText: "lift" }).waitFor();
    await keys(page, "Control+z");
    await step(page, "park").click();
    await drag(
      page,
      await middleOf(step(page, "park").locator(".port")),
      await middleOf(step(page, "dock")),
    );
    await save(page);
    assert.equal(readFileSync(file, "utf8"), `${eightSteps}    - park -> dock\n  ends: [park]\n`);
  }));

test("a double click, a doubled key and a slip of the hand do no more than was meant", () =>
  withEditor(eightSteps, async ({ page, file }) => {
    await selectTransition(page, "load");
    await page.locator("#transition-remove").dblclick();
    await selectTransition(page, "road");
    await keys(page, "Delete", "Delete");
    await step(page, "cellar").click();
    await keys(page, "y", "y", "y");
    await page.locator('.line-mark[data-line="9"]').waitFor();
    const [x, y] = await middleOf(step(page, "cellar").locator(".port"));
    await drag(page, [x, y], [x + 6, y]);
    await press(page, "Generate");
    await page.locator("#suite-1").waitFor();
    await press(page, "Generate");
    await page.locator("#suite-2").waitFor();
    await page.getByRole("button", { name: "Remove" }).first().dblclick({ delay: 100 });
    await save(page);
    assert.equal(
      readFileSync(file, "utf8"),
      eightSteps.replace("    - load -> tunnel\n", "").replace("    - road -> unload\n", ""),
    );
    assert.equal(await page.locator(".suite").count(), 1);
  }));

test("keys that outrun a slow server reach the elements that they were meant for", () =>
  withEditor(null, async ({ page, file }) => {
    await page.route(/\/call\/edit/, (route) => setTimeout(() => route.continue(), 150));
    // The fourth step's name is taken, so the Delete after it has nothing to act on.
    for (const typed of ["na\n", "\n5s\n", "nb\n", "\n5s\n", "nc\n", "na\n"])
      await page.keyboard.type(typed);
    await keys(page, "Delete", "/");
    await page.keyboard.type("b\nt\n0.7");
    await keys(page, "Tab");
    await page.keyboard.type("on\n");
    await save(page);
    assert.equal(
      readFileSync(file, "utf8")
        .replace(/layout: \[.*?\](, )?/g, "")
        .replace(/.*steps:\n/s, ""),
      `    a: {duration: 5s}
    b: {duration: 5s}
    c: {}
  transitions:
    - a -> b
    - {from: b, to: c, outage: 0.7, label: "on"}
`,
    );
  }));

test("a run can be stopped after the page is reloaded", () =>
  withEditor(keptCase("long-run"), async ({ page }) => {
    await press(page, "Generate");
    const sent = page.waitForRequest(/\/call\/run/);
    await press(page, "Run all");
    await sent;
    await page.reload();
    await page.locator("#working-label", { hasText: "Running Suite 1" }).waitFor();
    await press(page, "Stop");
    await page.locator("#result-title", { hasText: "stopped early" }).waitFor();
    await page.locator("#working").waitFor({ state: "hidden" });
  }));

test("what an editor had not saved is offered by the next", () =>
  withFolder(async (folder) => {
    writeFileSync(join(folder, "model.yaml"), eightSteps);
    await withEditorIn(folder, async ({ page }) => {
      await press(page, "Generate");
      await page.locator("#suite-1").waitFor();
      await step(page, "lift").dblclick();
      await keys(page, "'hoist'", "Enter");
      await step(page, "hoist").waitFor();
    });
    await withEditorIn(folder, async ({ page, file }) => {
      await press(page, "Restore");
      await page.locator("#branch-1:not(.outdated)").waitFor();
      await save(page);
      assert.equal(readFileSync(file, "utf8"), eightSteps.replaceAll("lift", "hoist"));
      assert.ok(!existsSync(join(folder, "model.unsaved-1.yaml")));
    });
  }));

test("labels keep apart, a chosen test case comes into view, and nothing covers a small canvas", () => {
  const ways = ["a b", "b a", "a c", "b c", "c a", "c b", "c d", "a d", "d a", "b d"].map((way) => {
    const [from, to] = way.split(" ");
    return `    - {from: ${from}, to: ${to}, label: a long event from ${from} to ${to}}\n`;
  });
  const steps = "{a: {}, b: {outage: 1}, c: {}, d: {}}";
  const scenario = `process:\n  start: a\n  ends: [d]\n  steps: ${steps}\n  transitions:\n${ways.join("")}`;
  return withEditor(scenario, async ({ page }) => {
    await page.setViewportSize({ width: 800, height: 600 });
    await step(page, "d").waitFor();
    assert.equal(await page.locator(".label:not(.crowded)").count(), ways.length);
    assert.equal(await overlaps(page.locator(".transition .label, .step .body")), 0);
    assert.equal(await overlaps(page.locator("#canvas, #status, #zoom")), 0);

    await keys(page, ...Array(12).fill("Control+ArrowDown"), "g");
    await page.locator(".test.chosen").waitFor();
    const canvas = await page.locator("#canvas").boundingBox();
    const [x, y] = await middleOf(step(page, "b", ".on-path"));
    assert.ok(canvas && x > canvas.x && y > canvas.y && y < canvas.y + canvas.height);
  });
});
