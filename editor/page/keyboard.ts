// Every action from the keyboard. The dialog in index.html lists the keys.

import {
  addStep,
  arrange,
  askToRename,
  commitMoves,
  fitAll,
  goTo,
  removeSelection,
  selectedPlaces,
  shift,
} from "./actions";
import { byId } from "./dom";
import { save } from "./files";
import { holdKeys } from "./held_keys";
import { focusInspector } from "./inspector";
import { toggleView } from "./pane";
import type { Point } from "./protocol";
import { runChosen } from "./results";
import {
  announce,
  arrowOf,
  change,
  currentStep,
  edit,
  nameOf,
  placeOf,
  select,
  selectedTransition,
  store,
} from "./store";
import { generate } from "./suites";
import { canvas, pan, zoom } from "./viewport";

const directions: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

function nearestStep(from: Point, direction: Point): string | undefined {
  let best: { name?: string; cost: number } = { cost: Infinity };
  for (const name of store.stepsByName.keys()) {
    const { x, y } = placeOf(name) ?? from;
    const ahead = (x - from.x) * direction.x + (y - from.y) * direction.y;
    const aside = Math.abs((x - from.x) * direction.y - (y - from.y) * direction.x);
    if (ahead > 0 && ahead + 2 * aside < best.cost) best = { name, cost: ahead + 2 * aside };
  }
  return best.name;
}

function steer(event: KeyboardEvent, direction: Point): void {
  const here = placeOf(currentStep() ?? store.selectedArrow?.from ?? "");
  const { steps } = store.state.model;
  if (event.ctrlKey || event.metaKey) {
    pan(-80 * direction.x, -80 * direction.y);
  } else if (event.shiftKey) {
    if (store.selectedSteps.size === 0) return;
    shift(selectedPlaces(), { x: 20 * direction.x, y: 20 * direction.y });
    commitMoves();
  } else {
    const next = here
      ? nearestStep(here, direction)
      : (steps.find((s) => s.start) ?? steps[0])?.name;
    if (next !== undefined) goTo(next);
  }
}

function nextTransition(): void {
  const from = currentStep() ?? store.selectedArrow?.from;
  const leaving = store.state.model.transitions.filter((way) => nameOf(way.from) === from);
  const selected = selectedTransition();
  const next = leaving[selected ? leaving.indexOf(selected) + 1 : 0];
  if (next) select([], arrowOf(next));
  else if (from !== undefined) select([from]);
}

function confirm(): void {
  const [from, to] = [store.connectingFrom, currentStep()];
  store.connectingFrom = null;
  if (from !== null && to !== undefined) edit({ kind: "connect", from, to });
  else focusInspector();
}

function letGo(): void {
  if (store.connectingFrom !== null) store.connectingFrom = null;
  else if (store.selectedSteps.size > 0 || store.selectedArrow) select([]);
  else store.chosenTest = null;
  announce("marks");
}

function onStep(action: (step: string) => void): () => void {
  return () => {
    const step = currentStep();
    if (step !== undefined) action(step);
  };
}

const canvasKeys: Record<string, () => void> = {
  n: addStep,
  c: onStep((step) => {
    store.connectingFrom = step;
    announce("marks");
  }),
  t: nextTransition,
  s: onStep((step) => edit({ kind: "set-start", step })),
  e: onStep((step) => edit({ kind: "set-end", step, end: !store.stepsByName.get(step)?.end })),
  l: arrange,
  g: generate,
  r: runChosen,
  y: () => toggleView("source"),
  f2: askToRename,
  enter: confirm,
  escape: letGo,
  delete: removeSelection,
  backspace: removeSelection,
  "+": () => zoom(1.25),
  "=": () => zoom(1.25),
  "-": () => zoom(0.8),
  "0": fitAll,
  "/": () => byId("find").focus(),
  "?": () => byId<HTMLDialogElement>("help").showModal(),
};

function actionFor(event: KeyboardEvent): (() => void) | undefined {
  const key = event.key.toLowerCase();
  const target = event.target as Element;
  const typing = target.matches("textarea, input:not([type=range], [type=checkbox])");
  const direction = directions[event.key];
  if (target.closest("dialog")) return undefined;
  if (target === canvas && direction && !event.altKey) return () => steer(event, direction);
  if (event.ctrlKey || event.metaKey) {
    if (key === "s") return () => save();
    if (typing) return undefined;
    if (key === "z") return () => change(event.shiftKey ? "redo" : "undo", {});
    if (key === "y") return () => change("redo", {});
    if (key === "a") return () => select(store.stepsByName.keys());
    return undefined;
  }
  if (target === canvas) return event.altKey ? undefined : canvasKeys[key];
  return key === "escape" ? () => canvas.focus() : undefined;
}

/** The others only lead to a field, or act on the selection by name. */
function needsModel({ target, key, ctrlKey, metaKey }: KeyboardEvent): boolean {
  if (target === byId("find")) return key === "Enter";
  if (target !== canvas) return false;
  return /^(Arrow.*|[te])$/i.test(key) || (key === "a" && (ctrlKey || metaKey));
}

export function listenToKeyboard(): void {
  holdKeys(needsModel);
  document.addEventListener("keydown", (event) => {
    // Picking from a list of suggestions sends an event with no key.
    const action = event.key ? actionFor(event) : undefined;
    if (!action) return;
    event.preventDefault();
    action();
  });
}
