// The slider. While it moves, the server finds the zones; letting go changes the scenario.

import { call } from "./client";
import { byId } from "./dom";
import { announce, edit, on, store } from "./store";

const slider = byId<HTMLInputElement>("threshold");
const number = byId<HTMLInputElement>("threshold-value");
let sliding = false;
let asking = false;
let committing = 0;

/** One question at a time, always about the latest position. */
async function preview(): Promise<void> {
  if (asking || !store.state.zones) return;
  asking = true;
  const threshold = slider.valueAsNumber;
  const { revision } = store.state;
  const analysis = await call("preview", { threshold }).catch(() => null);
  asking = false;
  if (!sliding) return;
  if (analysis && revision === store.state.revision) {
    store.analysis = analysis;
    announce("marks");
  }
  if (threshold !== slider.valueAsNumber) preview();
}

function showThreshold(): void {
  if (sliding || committing > 0) return;
  slider.value = String(store.state.model.threshold);
  if (number !== document.activeElement) number.value = String(store.state.model.threshold);
}

async function commit(value: string): Promise<void> {
  sliding = false;
  committing++;
  await edit({ kind: "set-threshold", value });
  committing--;
  showThreshold();
}

export function startThreshold(): void {
  slider.addEventListener("input", () => {
    sliding = true;
    number.value = slider.value;
    preview();
  });
  slider.addEventListener("change", () => commit(slider.value));
  // A slider that is let go where it began sends no change.
  slider.addEventListener("pointerup", () =>
    setTimeout(() => {
      if (!sliding) return;
      sliding = false;
      store.analysis = store.state;
      announce("model");
    }),
  );
  number.addEventListener("change", () => commit(number.value.trim()));
  number.addEventListener("blur", showThreshold);
  on("model", showThreshold);
}
