// How smoothly the editor pans and zooms 500 steps, beside the same page at rest, and how soon it
// answers. Run from the project's root: [SCENARIO=model.yaml] .ci/extra/browser bench/editor_frames.ts

import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { keys, largeScenario, withEditor } from "../tests/browser/editor";

const frames = 80;
const answers = 6;

type Turn = Pick<WheelEventInit, "shiftKey" | "clientX" | "clientY">;

/** The times between frames, in milliseconds, with one turn of the wheel in each. */
function frameTimes(page: Page, wheel: Turn | null): Promise<number[]> {
  return page.locator("#canvas").evaluate(
    async (canvas, [turn, count]) => {
      const times: number[] = [];
      let last = await new Promise<number>(requestAnimationFrame);
      for (let i = 0; i < count; i++) {
        const deltaY = i % 40 < 20 ? -20 : 20;
        if (turn) canvas.dispatchEvent(new WheelEvent("wheel", { ...turn, deltaY }));
        const now = await new Promise<number>(requestAnimationFrame);
        times.push(now - last);
        last = now;
      }
      return times;
    },
    [wheel, frames] as const,
  );
}

/** From an event on the slider to the frame after the one that shows the new zones. */
function answerTimes(page: Page, event: "input" | "change"): Promise<number[]> {
  return page.locator("#threshold").evaluate(
    async (slider: HTMLInputElement, [kind, count]) => {
      const times: number[] = [];
      for (let i = 0; i < count; i++) {
        const start = performance.now();
        await new Promise((redrawn) => {
          const steps = document.querySelector("#steps") ?? document;
          new MutationObserver(redrawn).observe(steps, { subtree: true, attributes: true });
          slider.value = i % 2 ? "0.5" : "0.75";
          slider.dispatchEvent(new Event(kind));
        });
        await new Promise(requestAnimationFrame);
        await new Promise(requestAnimationFrame);
        times.push(performance.now() - start);
      }
      return times;
    },
    [event, answers] as const,
  );
}

function mean(times: number[]): number {
  return times.reduce((sum, time) => sum + time) / times.length;
}

const file = process.env.SCENARIO;
withEditor(file ? readFileSync(file, "utf8") : largeScenario(500), async ({ page }) => {
  await page.locator(".step").first().waitFor();
  const drawn = await page.evaluate(() => performance.now());
  console.log(`${await page.locator("#status").textContent()}, drawn after ${drawn.toFixed()} ms`);
  await page.waitForTimeout(1000);
  const rest = mean(await frameTimes(page, null));
  const show = (name: string, times: number[]) =>
    console.log(
      `${name}: ${mean(times).toFixed(1)} ms (${(mean(times) / rest).toFixed(2)} frames at rest),`,
      `at worst ${Math.max(...times).toFixed()} ms`,
    );
  console.log(`a frame at rest: ${rest.toFixed(1)} ms`);
  for (const view of ["all in view", "close up"]) {
    if (view === "close up") await keys(page, "ArrowDown");
    await page.waitForTimeout(1000);
    show(`${view}, a frame of panning`, await frameTimes(page, { shiftKey: true }));
    show(`${view}, a frame of zooming`, await frameTimes(page, { clientX: 720, clientY: 450 }));
    await page.waitForTimeout(1000);
    show(`${view}, the slider`, await answerTimes(page, "input"));
    show(`${view}, an edit`, await answerTimes(page, "change"));
  }
});
