import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { notspot } from "./browser";
import { drag, keys, largeScenario, middleOf, save, step, withEditor } from "./editor";

const tunnel = `# Through a tunnel.
process:
  start: road   # where it begins
  steps:
    road:   {layout: [0, 0]}
    ramp:   {outage: 0.4, layout: [0, 100]}
    tunnel: {outage: 0.9, duration: 90s, layout: [0, 200]}
    depot:  {layout: [0, 300]}
  transitions:
    - road -> ramp -> tunnel -> depot

app: {sample: 2s}  # not the editor's
`;

test("from an empty canvas to a verdict, with the mouse", () =>
  withEditor(null, async ({ page, file, folder }) => {
    await page.getByText("Draw your process").waitFor();
    await page.mouse.dblclick(700, 150);
    await keys(page, "'road'", "Enter");
    await drag(page, await middleOf(step(page, "road").locator(".port")), [700, 280]);
    await keys(page, "'tunnel'", "Enter");
    await step(page, "tunnel", ".selected").waitFor();
    await page.locator("#step-duration").fill("2min");
    await page.locator("#step-outage").fill("90%");
    await page.mouse.dblclick(700, 420);
    await keys(page, "'depot'", "Enter");
    await step(page, "depot", ".unreachable").waitFor();
    await step(page, "tunnel", ".limited.entry.exit").click();
    const port = await middleOf(step(page, "tunnel").locator(".port"));
    await drag(page, port, await middleOf(step(page, "depot")));

    await page.getByRole("button", { name: "Generate" }).click();
    await page.locator(".path", { hasText: "road → tunnel → depot" }).waitFor();
    assert.equal(await page.locator(".transition.on-path").count(), 2);
    await page.getByRole("button", { name: "Run T1" }).click();
    assert.equal(await page.locator("#result-verdict .badge").textContent(), "✓ pass");
    await page.frameLocator("#result-page").locator("svg.timeline").waitFor();

    // The same path, with a defect switched on in the text.
    await page.getByRole("button", { name: "YAML" }).click();
    await keys(page, "Control+End", "'app: {faults: [offline-data-not-cached]}\n'");
    await page.getByRole("button", { name: "Run T1" }).click();
    await page.locator("#result-verdict .fail").waitFor();
    await page.locator(".test .badge.fail").waitFor();

    await save(page);
    const zones = JSON.parse(execFileSync(notspot, ["zones", file, "--json"]).toString());
    assert.deepEqual([zones.steps, zones.transitions], [3, 2]);
    assert.deepEqual(zones.zones[0].pairs, [["tunnel", "tunnel"]]);
    assert.match(
      readFileSync(join(folder, "notspot-out/edit-2/report.html"), "utf8"),
      /cache-holds/,
    );
  }));

test("the keyboard alone draws, edits and runs, and names stay text", () =>
  withEditor(null, async ({ page, file }) => {
    const odd = "<b>冷库</b>, no: 1";
    await keys(page, "n", "'a'", "Enter", "n", `'${odd}'`, "Enter");
    await keys(page, "Enter", "'2min'", "Tab", "'0.8'", "Enter", "n", "'c'", "Enter");
    await step(page, "c").waitFor();
    assert.equal(await step(page, odd, ".limited").locator(".name").textContent(), odd);
    await keys(page, "ArrowUp", "ArrowUp", "c", "ArrowDown", "ArrowDown", "Enter");
    await keys(page, "F2", "'end'", "Enter", "n", "'slip'", "Enter", "Delete");
    // `t` goes through the transitions that are drawn.
    await step(page, "end").waitFor();
    // Key by key, since inserted text would overtake the keys that wait for the deletion's answer.
    await keys(page, "/", "'a'", "Enter", "t", "t", "Enter", "Tab", ..."short cut", "Enter");
    await page.locator(".transition .label", { hasText: "short cut" }).waitFor();
    await keys(page, "g");
    await page.locator(".test.chosen").waitFor();
    await keys(page, "r");
    await page.locator("#result-verdict .pass").waitFor();
    await save(page);
    assert.equal(
      readFileSync(file, "utf8").replace(/(, )?layout: \[.*?\](, )?/g, ""),
      `notspot: 1
threshold: 0.5
outages: both
process:
  start: a
  steps:
    a: {}
    "${odd}": {duration: 2min, outage: 0.8}
    end: {}
  transitions:
    - "a -> ${odd}"
    - "${odd} -> end"
    - {from: a, to: end, label: short cut}
`,
    );
  }));

test("the slider recolours while it is held, and test cases turn obsolete and back", () =>
  withEditor(tunnel, async ({ page, file, folder }) => {
    await keys(page, "g");
    await step(page, "tunnel", ".entry.on-path").waitFor();
    const [x, y] = await middleOf(page.locator("#threshold"));
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x - 70, y);
    await step(page, "ramp", ".limited.entry").waitFor();
    assert.equal(await step(page, "tunnel", ".exit:not(.entry)").count(), 1);
    await page.mouse.move(x + 200, y);
    await page.getByText("Obsolete: it crosses no zone at threshold 1").waitFor();
    await page.mouse.up();
    await page.getByRole("button", { name: "Undo" }).click();
    await page.locator(".test:not(.obsolete)").waitFor();

    await step(page, "ramp").dblclick();
    await keys(page, "'incline'", "Enter");
    await page
      .locator(".test:not(.obsolete) .path", { hasText: "road → incline → tunnel" })
      .waitFor();
    // A name that is changed in the text is a new step.
    await page.getByRole("button", { name: "YAML" }).click();
    await page
      .locator("#source-text")
      .fill(tunnel.replace("ramp:  ", "slope: ").replace("ramp", "slope"));
    await page.getByText("'incline', is no longer in the model").waitFor();
    await page.getByRole("button", { name: "Renew" }).click();
    await page.locator(".test:not(.obsolete)", { hasText: "T2" }).waitFor();
    const picture = page.waitForEvent("download");
    await page.getByLabel("Export suite 1").selectOption("svg");
    assert.match(readFileSync(await (await picture).path(), "utf8"), /<svg.*slope/s);

    const download = page.waitForEvent("download");
    await page.getByLabel("Export suite 1").selectOption("json");
    const suite = join(folder, "suite.json");
    await (await download).saveAs(suite);
    await save(page);
    assert.equal(
      readFileSync(file, "utf8"),
      tunnel.replace("ramp:  ", "slope: ").replace("ramp", "slope"),
    );
    execFileSync(notspot, ["verify", file, suite]);
    await page.locator("#suite-file").setInputFiles(suite);
    await page.locator("#test-2-T2").waitFor();
  }));

test("a change on disk is taken up, or held against unsaved work", () =>
  withEditor(tunnel, async ({ page, file, folder, server }) => {
    writeFileSync(file, tunnel.replaceAll("depot", "yard"));
    await step(page, "yard").click();
    await page.locator("#step-outage").fill("often");
    await keys(page, "Enter");
    await page.locator("#toast.fail", { hasText: "often" }).waitFor();
    await keys(page, "Delete");
    await page.locator("#standing", { hasText: "unsaved" }).waitFor();
    writeFileSync(file, tunnel);
    await save(page);
    await page.getByRole("button", { name: "Load the file" }).click();
    assert.equal(readFileSync(file, "utf8"), tunnel);

    await step(page, "depot").waitFor();
    await keys(page, "Control+z");
    await step(page, "depot").waitFor({ state: "detached" });
    await page.locator("#conflict").waitFor();
    await page.reload();
    await page.getByText("3 steps, 2 transitions").waitFor();
    server.kill("SIGINT");
    await page.getByText("The editor has ended").waitFor();
    if (server.exitCode === null) await new Promise((ended) => server.once("exit", ended));
    assert.doesNotMatch(readFileSync(join(folder, "model.unsaved-1.yaml"), "utf8"), /depot|yard/);
  }));

test("a panel that opens leaves the drawing in view", () =>
  withEditor(tunnel, async ({ page }) => {
    await step(page, "depot").waitFor();
    await keys(page, "g");
    await page.getByRole("button", { name: "Run T1" }).click();
    await page.locator("#result-verdict .pass").waitFor();
    await page.getByRole("button", { name: "YAML" }).click();
    await page.waitForFunction(() => {
      const canvas = document.querySelector("#canvas")?.getBoundingClientRect();
      const steps = document.querySelector("#steps")?.getBoundingClientRect();
      if (!canvas || !steps) return false;
      return steps.top > canvas.top && steps.bottom < canvas.bottom && steps.right < canvas.right;
    });
  }));

test("500 steps are laid out apart, and pan and zoom without being drawn again", () =>
  withEditor(largeScenario(500), async ({ page }) => {
    await step(page, "s499").waitFor();
    const overlaps = await page.locator(".step .body").evaluateAll((bodies) => {
      const boxes = bodies.map((body) => body.getBoundingClientRect());
      const meet = (a: DOMRect, b: DOMRect) =>
        a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
      return [boxes.length, boxes.filter((a) => boxes.some((b) => meet(a, b))).length];
    });
    assert.deepEqual(overlaps, [500, 0]);
    // Its last layer alone has over 200 steps.
    const picture = await page.locator("#steps").boundingBox();
    assert.ok(picture && picture.width < 4 * picture.height);

    await page.locator("#drawing").evaluate((drawing) => {
      const changed = () => document.body.setAttribute("data-redrawn", "");
      new MutationObserver(changed).observe(drawing, {
        subtree: true,
        attributes: true,
        childList: true,
      });
    });
    // By the steps' middles, since their outlines get wider from afar.
    const middle = async (name: string) => {
      const box = await step(page, name).locator(".body").boundingBox();
      assert.ok(box);
      return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    };
    const span = async () => (await middle("s499")).y - (await middle("s0")).y;
    const [before, spanBefore] = [await middle("s0"), await span()];
    await drag(page, [300, 70], [340, 90]);
    assert.equal(Math.round((await middle("s0")).x - before.x), 40);
    await keys(page, "+");
    assert.equal(((await span()) / spanBefore).toFixed(2), "1.25");
    assert.equal(await page.locator("body[data-redrawn]").count(), 0);
  }));
