// The mouse, pen and finger on the canvas.

import { addStepAt, askToRename, commitMoves, selectedPlaces, shift } from "./actions";
import { byId, setAttribute } from "./dom";
import { stepShapes } from "./drawing";
import { covers, snapped } from "./geometry";
import type { Point } from "./protocol";
import { accept, arrowOf, edit, nameOf, placeOf, select, store } from "./store";
import { canvas, pan, toWorld, zoom } from "./viewport";

const leastDrag = 30;

/** `move` and `drop` follow only once the pointer has really moved; otherwise it was a click. */
interface Gesture {
  move(event: PointerEvent): void;
  drop?(event: PointerEvent): void;
  click?(): void;
}

function stepAt(point: Point): string | undefined {
  const hits = [...stepShapes.keys()].filter((i) => {
    const box = stepShapes[i]?.box;
    return box && covers(box, point, 6);
  });
  const top = hits.at(-1);
  return top === undefined ? undefined : nameOf(top);
}

function sketch(path: string): void {
  setAttribute(byId("sketch"), "d", path);
}

function panning(start: PointerEvent, click: () => void): Gesture {
  let last = start;
  return {
    move(event) {
      pan(event.clientX - last.clientX, event.clientY - last.clientY);
      last = event;
    },
    click,
  };
}

function moving(start: PointerEvent, step: string): Gesture {
  if (!store.selectedSteps.has(step)) select([step]);
  const places = selectedPlaces();
  const origin = toWorld(start);
  const held = places.get(step) ?? origin;
  return {
    move(event) {
      const { x, y } = toWorld(event);
      const target = snapped({ x: held.x + x - origin.x, y: held.y + y - origin.y });
      shift(places, { x: target.x - held.x, y: target.y - held.y });
    },
    drop: commitMoves,
    click: () => select([step]),
  };
}

function connecting(start: PointerEvent, from: string): Gesture {
  const origin = placeOf(from) ?? { x: 0, y: 0 };
  // A slip of the hand makes neither a loop nor a step.
  let left = false;
  return {
    move(event) {
      left ||= Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) > leastDrag;
      const point = toWorld(event);
      const over = stepAt(point);
      const { x, y } = (over === undefined ? undefined : placeOf(over)) ?? point;
      sketch(`M${origin.x} ${origin.y}L${x} ${y}`);
    },
    drop(event) {
      const to = stepAt(toWorld(event));
      if (!left && (to ?? from) === from) select([from]);
      else if (to === undefined) addStepAt(toWorld(event), from);
      else edit({ kind: "connect", from, to });
    },
    click: () => select([from]),
  };
}

function gathering(start: PointerEvent, step: string | undefined): Gesture {
  const a = toWorld(start);
  const before = new Set(store.selectedSteps);
  return {
    move(event) {
      const b = toWorld(event);
      sketch(`M${a.x} ${a.y}H${b.x}V${b.y}H${a.x}Z`);
      const inside = (at: number, p: number, q: number) => (at - p) * (at - q) <= 0;
      const caught = stepShapes.flatMap(({ box }, i) =>
        inside(box.x, a.x, b.x) && inside(box.y, a.y, b.y) ? [nameOf(i)] : [],
      );
      select([...before, ...caught]);
    },
    click() {
      if (step !== undefined && !before.delete(step)) before.add(step);
      select(before);
    },
  };
}

function gestureFor(event: PointerEvent): Gesture {
  const target = event.target as Element;
  const position = (kind: string) => target.closest(`[data-${kind}]`)?.getAttribute(`data-${kind}`);
  const step = position("step") ? nameOf(Number(position("step"))) : undefined;
  if (event.button === 1) return panning(event, () => {});
  if (event.shiftKey) return gathering(event, step);
  if (step !== undefined)
    return target.matches(".port") ? connecting(event, step) : moving(event, step);
  const transition = store.state.model.transitions[Number(position("transition") ?? -1)];
  return panning(event, () => select([], transition ? arrowOf(transition) : null));
}

function follow(start: PointerEvent): void {
  if (start.button > 1 || !start.isPrimary) return;
  // First, so that a field that is being left still applies to the old selection.
  canvas.focus();
  store.connectingFrom = null;
  const gesture = gestureFor(start);
  let moved = false;
  canvas.setPointerCapture(start.pointerId);
  canvas.onpointermove = (event) => {
    moved ||= Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) > 4;
    store.dragging = moved;
    if (moved && event.isPrimary) gesture.move(event);
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    canvas.onpointermove = canvas.onpointerup = canvas.onpointercancel = null;
    store.dragging = false;
    sketch("");
    if (event.type === "pointercancel") accept(store.state);
    else if (moved) gesture.drop?.(event);
    else gesture.click?.();
  };
}

export function listenToPointer(): void {
  canvas.addEventListener("pointerdown", follow);
  canvas.addEventListener("dblclick", (event) => {
    if (stepAt(toWorld(event)) !== undefined) askToRename();
    else if (!store.selectedArrow) addStepAt(toWorld(event));
  });
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      // A touchpad's pinch arrives as small turns of the wheel with Ctrl held.
      const turn = Math.max(-0.4, Math.min(0.4, pixels * (event.ctrlKey ? 0.01 : 0.0015)));
      if (event.shiftKey) pan(-event.deltaX, -pixels);
      else zoom(Math.exp(-turn), toWorld(event));
    },
    { passive: false },
  );
}
