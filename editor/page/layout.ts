// Finds places for steps.

import { address } from "./client";
import { byId, toast } from "./dom";
import { labelOf } from "./drawing";
import { covers, fitName, labelWidth, Obstacles, snapped, stepHeight } from "./geometry";
import type { LayoutJob } from "./layout_worker";
import type { Model, Point } from "./protocol";
import { announce, nameOf, placeOf, store } from "./store";

const patience = 30_000;
export const rowHeight = 90;

function askWorker(job: LayoutJob): Promise<Point[] | null> {
  const worker = new Worker(address("/layout.js"));
  return new Promise<Point[] | null>((resolve) => {
    worker.onmessage = (event: MessageEvent<Point[]>) => resolve(event.data);
    worker.onerror = (event) => {
      event.preventDefault();
      resolve(null);
    };
    setTimeout(() => resolve(null), patience);
    worker.postMessage(job);
  }).finally(() => worker.terminate());
}

export async function automaticLayout({ steps, transitions }: Model): Promise<Map<string, Point>> {
  byId("laying-out").hidden = false;
  const places = await askWorker({
    widths: steps.map(({ name }) => fitName(name).width),
    height: stepHeight,
    edges: transitions.map(({ from, to }) => [from, to]),
    labelWidths: transitions.map((transition) => labelWidth(labelOf(transition))),
    start: Math.max(
      0,
      steps.findIndex(({ start }) => start),
    ),
  });
  byId("laying-out").hidden = true;
  if (!places) toast("This graph is too hard to lay out in layers, so it is shown as a grid.");
  const columns = Math.ceil(Math.sqrt(steps.length));
  const inGrid = (i: number) => ({
    x: (i % columns) * 240,
    y: Math.floor(i / columns) * rowHeight,
  });
  return new Map(steps.map(({ name }, i) => [name, places?.[i] ?? inGrid(i)]));
}

/** The nearest place to the left or right of `wanted` where a step would cover no other. */
export function freePlace(wanted: Point): Point {
  const names = new Set([...store.stepsByName.keys(), ...store.pendingPlaces.keys()]);
  const inRow = [...names].flatMap((name) => {
    const place = placeOf(name);
    if (!place || Math.abs(place.y - wanted.y) > stepHeight + 20) return [];
    return [{ ...place, width: fitName(name).width + 130, height: Infinity }];
  });
  for (let i = 0; ; i++) {
    const place = snapped({ x: wanted.x + Math.ceil(i / 2) * (i % 2 ? 80 : -80), y: wanted.y });
    if (!inRow.some((box) => covers(box, place))) return place;
  }
}

function placeBesideNeighbour(step: number): Point {
  for (const { from, to } of store.state.model.transitions) {
    if (from !== step && to !== step) continue;
    const other = placeOf(nameOf(to === step ? from : to));
    if (other)
      return freePlace({ x: other.x, y: other.y + (to === step ? rowHeight : -rowHeight) });
  }
  return freePlace({ x: 0, y: 0 });
}

/** The automatic layout knows nothing of the steps that have a place in the file. */
function makeRoomForPlacedSteps(): void {
  const { steps } = store.state.model;
  const boxOf = (name: string, place: Point) => ({
    ...place,
    width: fitName(name).width,
    height: stepHeight,
  });
  const placed = new Obstacles(
    steps.flatMap(({ name, layout }) => (layout ? [boxOf(name, layout)] : [])),
  );
  for (const { name, layout } of steps) {
    const place = store.automaticPlaces.get(name);
    if (layout || !place || !placed.meets(boxOf(name, place))) continue;
    store.automaticPlaces.delete(name);
    store.automaticPlaces.set(name, freePlace(place));
  }
}

let layingOut = false;

/** Gives a place to each step that has none. The file stays as it is. */
export function placeNewSteps(afterLayout: () => void): void {
  const { model } = store.state;
  const missing = [...model.steps.keys()].filter((step) => !placeOf(nameOf(step)));
  if (missing.length === 0 || layingOut) return;
  if (missing.length < model.steps.length / 2) {
    for (const step of missing) store.automaticPlaces.set(nameOf(step), placeBesideNeighbour(step));
    return;
  }
  layingOut = true;
  automaticLayout(model).then((places) => {
    layingOut = false;
    store.automaticPlaces = places;
    makeRoomForPlacedSteps();
    announce("model");
    afterLayout();
  });
}
