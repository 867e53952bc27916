// Starts `notspot edit` and opens its page.

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Locator, Page } from "playwright-core";
import { notspot, withFolder, withPage } from "./browser";

export interface Editor {
  page: Page;
  folder: string;
  file: string;
  server: ChildProcess;
}

async function addressOf(server: ChildProcess): Promise<string> {
  let printed = "";
  for await (const piece of server.stdout ?? []) {
    printed += piece;
    if (printed.trimEnd().endsWith("}")) return JSON.parse(printed).url;
  }
  throw new Error("notspot edit ended before it listened");
}

/** On the folder's model.yaml. The editor has ended when this has. */
export async function withEditorIn(folder: string, use: (editor: Editor) => Promise<void>) {
  const server = spawn(notspot, ["edit", "model.yaml", "--json"], {
    cwd: folder,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const ended = once(server, "exit");
  try {
    const url = await addressOf(server);
    await withPage(async (page) => {
      await page.goto(url);
      await page.locator("#file", { hasText: "model.yaml" }).waitFor();
      await use({ page, folder, file: join(folder, "model.yaml"), server });
    });
  } finally {
    server.kill();
    await ended;
  }
}

/** With no `scenario`, the file does not exist yet. */
export function withEditor(scenario: string | null, use: (editor: Editor) => Promise<void>) {
  return withFolder((folder) => {
    if (scenario !== null) writeFileSync(join(folder, "model.yaml"), scenario);
    return withEditorIn(folder, use);
  });
}

export function keptCase(name: string): string {
  return readFileSync(`tests/browser/cases/${name}.yaml`, "utf8");
}

export function press(page: Page, name: string): Promise<void> {
  return page.getByRole("button", { name, exact: true }).click();
}

/** Two transitions lead to each step but the first, and four steps in ten are limited. */
export function largeScenario(size: number): string {
  const numbers = [...Array(size).keys()];
  const steps = numbers.map((i) => `    s${i}: {outage: 0.${(i * 7) % 10}}\n`);
  const transitions = numbers
    .slice(1)
    .map((i) => `    - s${Math.floor(i * 0.9)} -> s${i}\n    - s${Math.floor(i / 3)} -> s${i}\n`);
  return `process:\n  start: s0\n  steps:\n${steps.join("")}  transitions:\n${transitions.join("")}`;
}

export function step(page: Page, name: string, classes = ""): Locator {
  return page.locator(`.step${classes}[data-name=${JSON.stringify(name)}]`);
}

export async function middleOf(locator: Locator): Promise<[number, number]> {
  await locator.waitFor();
  const box = await locator.boundingBox();
  if (!box) throw new Error("it is not on the screen");
  return [box.x + box.width / 2, box.y + box.height / 2];
}

export async function drag(page: Page, from: [number, number], to: [number, number]) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 3 });
  await page.mouse.up();
}

/** Presses each key, and types what stands in quotes. */
export async function keys(page: Page, ...presses: string[]): Promise<void> {
  for (const press of presses) {
    if (press.startsWith("'")) await page.keyboard.insertText(press.slice(1, -1));
    else await page.keyboard.press(press);
  }
}

export async function save(page: Page): Promise<void> {
  const answered = page.waitForResponse(/\/call\/save/);
  await page.keyboard.press("Control+s");
  await answered;
}
