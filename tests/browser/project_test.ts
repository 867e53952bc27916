// The editor's forms, rules and suites, from an empty canvas to the next day.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { notspot, withFolder } from "./browser";
import { keptCase, keys, press, save, step, withEditor, withEditorIn } from "./editor";

const tunnel = `process:
  start: road
  steps: {road: {}, tunnel: {outage: 0.9, duration: 90s}, depot: {}}
  transitions: [road -> tunnel -> depot]
`;

async function enter(page: Page, label: string, text: string): Promise<void> {
  await page.getByLabel(label, { exact: true }).last().fill(text);
  await keys(page, "Enter");
}

function pick(page: Page, label: string, option: string): Promise<unknown> {
  return page.getByLabel(label, { exact: true }).last().selectOption(option);
}

function unfold(page: Page, name: string): Promise<void> {
  return page
    .locator(".fold", { hasText: new RegExp(`^${name}$`) })
    .last()
    .click();
}

test("with no YAML typed, a process gets a defect and a rule, runs, and is all there again", () =>
  withFolder(async (folder) => {
    await withEditorIn(folder, async ({ page }) => {
      await keys(page, "n", "'road'", "Enter", "n", "'tunnel'", "Enter");
      await keys(page, "Enter", "'2min'", "Tab", "'0.9'", "Enter", "n", "'depot'", "Enter");
      await step(page, "depot").waitFor();
      await press(page, "Settings");
      await pick(page, "Add to faults", "offline-data-not-cached");
      await unfold(page, "Kinds of outage");
      await enter(page, "Add to outage", "1s");
      await page.getByLabel("Remove vary outage 1").waitFor();
      await enter(page, "Add to outage", "3min");
      await page.getByLabel("Remove vary outage 2").waitFor();

      await press(page, "Rules");
      await press(page, "Add rule");
      await page.getByText("2 of 2 trials eligible", { exact: true }).waitFor();
      await pick(page, "What it is about", "the trial");
      await pick(page, "What is tested", "tc/crossing/length");
      await pick(page, "How it is compared", "is over");
      await page.getByLabel("Value").fill("60");
      await press(page, "Add condition");
      await page.getByText("tc/crossing/length > 60 leaves 1, and rules out T1@1s").waitFor();

      await press(page, "Generate");
      await page.locator("#suite-1", { hasText: "unsaved" }).waitFor();
      await press(page, "Run all");
      await page.locator("#result-verdict .fail").waitFor();
      await page.locator("#result-reason", { hasText: "The rules picked 1 run" }).waitFor();
      await press(page, "Save");
      await page.locator("#toast", { hasText: "Saved." }).waitFor();
    });
    const words = ["run", "model.yaml", "--suite", "model.suites/suite-1.json", "--json"];
    const { runs } = JSON.parse(spawnSync(notspot, words, { cwd: folder }).stdout.toString());
    assert.deepEqual(
      runs.map(({ name, verdict }: Record<string, string>) => [name, verdict]),
      [["T1@3min", "fail"]],
    );
    await withEditorIn(folder, async ({ page }) => {
      await page.locator("#branch-1", { hasText: /suite-1.json.*all-border-pairs/ }).waitFor();
      assert.equal(await page.locator("#standing").textContent(), "");
      await press(page, "Settings");
      assert.equal(
        await page.getByLabel("1", { exact: true }).inputValue(),
        "offline-data-not-cached",
      );
      await press(page, "Rules");
      await page.locator("#plan-Log").selectOption("notspot-out/edit-1");
      await page.getByText("0 of 2 trials eligible").waitFor();
      await press(page, "One run back");
      await page.getByText("Next pick: T1@3min").waitFor();
    });
  }));

test("forms write devices, limits, variables and properties, and show errors in place", () =>
  withEditor(tunnel, async ({ page, file }) => {
    await press(page, "Settings");
    await unfold(page, "Devices and links");
    await unfold(page, "device");
    await pick(page, "link", "wifi");
    await unfold(page, "link");
    await enter(page, "rate", "fast");
    await page.locator('[id="row-key-devices/device/link/rate"] .finding.fail').waitFor();
    await enter(page, "rate", "1Mbps");
    await unfold(page, "Limits of checks");
    await unfold(page, "cache-holds");
    await enter(page, "for", "20min");
    await pick(page, "peers-told", "off");
    await unfold(page, "Variables for guards");
    await enter(page, "Add to variables", "tries");
    await enter(page, "tries", "0");
    await unfold(page, "Properties");
    await enter(page, "Add to properties", "<b>calm");
    await enter(page, "Add to never", "event");
    await enter(page, "event", "restart");
    await save(page);
    await page.locator("#toast", { hasText: "Saved." }).waitFor();
    assert.equal(
      readFileSync(file, "utf8"),
      `${tunnel}  variables: {tries: 0}
devices:
  device: {link: {kind: wifi, rate: 1Mbps}}
  cloud: {}
expect:
  cache-holds:
    for: 20min
  peers-told: off
properties:
  "<b>calm": {never: {event: restart}}
`,
    );
  }));

test("a typed rule is completed and tried at once, and rules are ordered and stepped through", () =>
  withEditor(`${tunnel}vary: {outage: [5s, 10s]}\n`, async ({ page, file }) => {
    await press(page, "Rules");
    await pick(page, "Add pack", "longest-first");
    await page.getByText("Next pick: T1@10s").waitFor();
    await press(page, "Add rule");
    await page.getByLabel("Condition of rule 2").click();
    await keys(page, "End");
    await page.keyboard.type(" and tc/variation/pa");
    await page.locator("#completions", { hasText: "tc/variation/part" }).waitFor();
    await page.locator("#rule-2 .finding", { hasText: "'pa'" }).waitFor();
    await page.keyboard.type("r");
    await keys(page, "Tab");
    await page.keyboard.type(' = "5');
    await keys(page, "Enter");
    await page.locator("#rule-2", { hasText: "Eligible: T1@5s" }).waitFor();
    await press(page, "Move rule 2 up");
    for (const trial of ["T1@5s", "T1@10s"]) {
      await page.getByText(`Next pick: ${trial}`).waitFor();
      await press(page, "Run this pick");
      await page.locator("#plan-last", { hasText: `${trial} ✓ pass` }).waitFor();
    }
    await page.getByText("The campaign ends here.").waitFor();
    await save(page);
    assert.equal(
      readFileSync(file, "utf8").replace(/.*rules:\n/s, ""),
      `  - {select: 'not (tc/id = {log}:log/name) and tc/variation/part = "5s"'}\n  - longest-first\n`,
    );
  }));

test("a failure that the rules derived is not hidden by a later pass, and sub-rules can be renamed", () =>
  withEditor(
    `${tunnel}app: {faults: [cache-lost-on-restart]}
rules:
  - {define: plain, as: not tc/parent}
  - {select: $plain, derive: {restart: device}}
`,
    async ({ page }) => {
      await press(page, "Generate");
      await press(page, "Run all");
      await page.locator("#result-verdict .fail").waitFor();
      await page.locator("#working").waitFor({ state: "hidden" });
      await press(page, "Run T1");
      await page.locator("#result-verdict .pass").waitFor();
      assert.equal(await page.locator(".test .badge.fail").count(), 1);
      await press(page, "Rules");
      await enter(page, "Name of rule 1", "listed");
      await page.locator("#rule-2", { hasText: "$listed leaves 1" }).waitFor();
    },
  ));

test("Run all ends where a rule says so", () =>
  withEditor(keptCase("rules-ignored-by-run-all"), async ({ page }) => {
    await press(page, "Generate");
    await press(page, "Run all");
    const ending = /^The rules picked 1 run; a 'stop-when' rule ended it/;
    await page.locator("#result-reason", { hasText: ending }).waitFor();
  }));

test("a rule's mistakes are marked in its card and in the text, and saving owns up to them", () =>
  withEditor(keptCase("broken-rule"), async ({ page, folder }) => {
    const said = spawnSync(notspot, ["run", "model.yaml"], { cwd: folder }).stderr.toString();
    const [, line, message = ""] = /:(\d+):\d+: error: (.*)/.exec(said) ?? [];
    await press(page, "Rules");
    await page.locator("#rule-1 .finding.fail", { hasText: message }).waitFor();
    await press(page, "YAML");
    await page.locator(`.line-mark.fail[data-line="${line}"]`).waitFor();
    await save(page);
    await page.locator("#toast.fail", { hasText: "Saved, but it cannot be run" }).waitFor();

    const width = async () => (await page.locator("#source-text").boundingBox())?.width ?? 0;
    const before = await width();
    await page.locator("#divider").hover();
    await page.mouse.down();
    await page.mouse.move(450, 400);
    await page.mouse.up();
    assert.ok((await width()) > before + 200);
  }));

test("a rule that names a step which is gone gets its warning", () =>
  withEditor(keptCase("rule-after-rename"), async ({ page }) => {
    await press(page, "Rules");
    await page.locator("#rule-1 .finding.inconc", { hasText: "freezer" }).waitFor();
  }));

test("real programs run from the page, pick by pick", () =>
  withFolder(async (folder) => {
    for (const name of ["sensor.py", "broker.conf"])
      copyFileSync(join("scenarios/real", name), join(folder, name));
    copyFileSync("scenarios/real/paho-qos0.yaml", join(folder, "model.yaml"));
    await withEditorIn(folder, async ({ page }) => {
      await press(page, "Rules");
      await pick(page, "Add pack", "explore");
      await page.locator("#rule-1").waitFor();
      for (const runs of ["1 of 1 run", "2 of 2 runs"]) {
        await press(page, "Run this pick");
        await page.locator("#plan-last", { hasText: runs }).waitFor();
      }
      await page.locator("#result-verdict .fail").waitFor();
    });
    const replay = spawnSync(notspot, ["replay", "notspot-out/edit-1", "2", "--json"], {
      cwd: folder,
    });
    assert.equal(JSON.parse(replay.stdout.toString()).identical, true);
  }));
