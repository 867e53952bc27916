// What the mouse, the keyboard and the buttons do to the process.

import { byId } from "./dom";
import { boxesOf, drawMoves } from "./drawing";
import { snapped } from "./geometry";
import { automaticLayout, freePlace, rowHeight } from "./layout";
import type { Edit, Point } from "./protocol";
import { currentStep, edit, placeOf, select, settled, store } from "./store";
import { canvas, centre, fit, isInView, reveal, toCanvas } from "./viewport";

function moveEdits(places: Map<string, Point>): Edit[] {
  return [...places].map(([step, { x, y }]) => ({ kind: "move-step", step, x, y }));
}

function isTaken(name: string): boolean {
  return store.stepsByName.has(name) || store.pendingPlaces.has(name);
}

function unusedName(): string {
  for (let n = store.stepsByName.size + 1; ; n++) if (!isTaken(`step-${n}`)) return `step-${n}`;
}

/** Lets the user type a name on the canvas. Escape, or no name, does nothing. */
function askName(place: Point, suggestion: string, use: (name: string) => void): void {
  const input = byId<HTMLInputElement>("name-box");
  reveal(place);
  const { x, y } = toCanvas(place);
  input.style.left = `${x}px`;
  input.style.top = `${y}px`;
  input.value = suggestion;
  input.hidden = false;
  input.focus({ preventScroll: true });
  input.select();
  input.onkeydown = (event) => {
    if (event.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
    event.stopPropagation();
    if (event.key === "Escape") input.value = "";
    canvas.focus();
  };
  input.onblur = () => {
    input.onblur = null;
    input.hidden = true;
    if (input.value.trim()) use(input.value.trim());
  };
}

export function addStepAt(wanted: Point, after?: string): void {
  const place = snapped(wanted);
  askName(place, unusedName(), (step) => {
    const connection: Edit[] = after ? [{ kind: "connect", from: after, to: step }] : [];
    edit({ kind: "add-step", step }, { kind: "move-step", step, ...place }, ...connection);
    // The keys that follow are meant for a new step, and not for one that has its name.
    if (isTaken(step)) return select([]);
    store.pendingPlaces.set(step, place);
    select([step]);
  });
}

/** After the selected step, if there is one. */
export function addStep(): void {
  const after = currentStep();
  const above = after === undefined ? undefined : placeOf(after);
  addStepAt(freePlace(above ? { x: above.x, y: above.y + rowHeight } : centre()), after);
}

export async function renameStep(step: string, name: string): Promise<void> {
  if (name === step) return;
  const done = edit({ kind: "rename-step", step, name });
  if (isTaken(name)) return;
  const place = placeOf(step);
  if (place) store.automaticPlaces.set(name, place);
  store.selectedSteps = new Set([name]);
  if (!(await done)) select([step]);
}

export function askToRename(): void {
  const step = currentStep();
  const place = step === undefined ? undefined : placeOf(step);
  if (step !== undefined && place) askName(place, step, (name) => renameStep(step, name));
}

export function removeSelection(): void {
  const arrow = store.selectedArrow;
  if (arrow) edit({ kind: "remove-transition", ...arrow });
  else if (store.selectedSteps.size > 0)
    edit(...[...store.selectedSteps].map((step): Edit => ({ kind: "remove-step", step })));
  select([]);
  canvas.focus();
}

export function selectedPlaces(): Map<string, Point> {
  return new Map([...store.selectedSteps].map((name) => [name, placeOf(name) ?? { x: 0, y: 0 }]));
}

/** Only on the screen: commitMoves tells the server. */
export function shift(places: Map<string, Point>, by: Point): void {
  for (const [name, { x, y }] of places)
    store.pendingPlaces.set(name, { x: x + by.x, y: y + by.y });
  drawMoves();
}

export function commitMoves(): void {
  edit(...moveEdits(selectedPlaces()));
}

export function goTo(step: string): void {
  select([step]);
  const place = placeOf(step);
  if (place) reveal(place);
}

export function bringIntoView(steps: string[]): void {
  const boxes = boxesOf(new Set(steps));
  if (!boxes.every(isInView)) fit(boxes);
}

export function fitAll(): void {
  fit(boxesOf());
}

export async function arrange(): Promise<void> {
  await settled();
  if (store.stepsByName.size === 0) return;
  await edit(...moveEdits(await automaticLayout(store.state.model)));
  fitAll();
}
