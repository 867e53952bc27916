// How smoothly the editor pans and zooms a scenario, beside the same page at rest.
// Run from the project's root: SCENARIO=model.yaml .ci/extra/browser bench/editor_frames.ts

import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { withEditor } from "../tests/browser/editor";

const frames = 120;

type Turn = Pick<WheelEventInit, "shiftKey" | "clientX" | "clientY">;

/** The median time between frames, in milliseconds, with one turn of the wheel in each. */
function frameTime(page: Page, wheel: Turn | null): Promise<number> {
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
      return times.sort((a, b) => a - b)[count / 2] ?? 0;
    },
    [wheel, frames] as const,
  );
}

withEditor(readFileSync(process.env.SCENARIO ?? "", "utf8"), async ({ page }) => {
  await page.locator(".step").first().waitFor();
  console.log(await page.locator("#status").textContent());
  const rest = await frameTime(page, null);
  console.log(`at rest: ${rest.toFixed(1)} ms a frame`);
  const moves = { pan: { shiftKey: true }, zoom: { clientX: 720, clientY: 450 } };
  for (const [name, wheel] of Object.entries(moves)) {
    const time = await frameTime(page, wheel);
    console.log(`${name}: ${time.toFixed(1)} ms a frame, ${(time / rest).toFixed(2)} times that`);
  }
});
