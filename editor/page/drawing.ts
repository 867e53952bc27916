// The process as SVG. Elements are kept from one model to the next, and only what differs is written.

import { byId, setAttribute, setText, svg } from "./dom";
import {
  type Box,
  chooseBend,
  curve,
  fitName,
  type LabelPlace,
  labelWidth,
  loop,
  Obstacles,
  placeLabel,
  stepHeight,
} from "./geometry";
import type { Step, Transition } from "./protocol";
import { placeOf, store } from "./store";

export interface StepShape {
  group: SVGGElement;
  box: Box;
  /** All that its content was made from. */
  basis: string;
}

export interface TransitionShape {
  group: SVGGElement;
  parts: Record<"target" | "line" | "head" | "label" | "order", SVGElement>;
  bend: number;
  /** None where there is no room, and the label shows only when it is asked for. */
  label?: LabelPlace;
}

/** By position in the model. */
export const stepShapes: StepShape[] = [];
export const transitionShapes: TransitionShape[] = [];

export function percent(probability: number): string {
  return `${Number((probability * 100).toPrecision(3))}%`;
}

function shortened(text: string, most: number): string {
  const letters = [...text];
  return letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : text;
}

function tag(kind: string, text: string, x: number, y: number): SVGGElement {
  const width = text.length * 6 + 10;
  return svg(
    "g",
    { class: `tag ${kind}` },
    svg("rect", { x: x - width / 2, y: y - 7, width, height: 14, rx: 7 }),
    svg("text", { x, y: y + 3.3 }, text),
  );
}

function stepContent(step: Step, details: string): SVGElement[] {
  const { text, width } = fitName(step.name);
  const [x, y] = [width / 2, stepHeight / 2];
  const frame = (kind: string, inset: number) =>
    svg("rect", {
      class: kind,
      x: inset - x,
      y: inset - y,
      width: width - 2 * inset,
      height: stepHeight - 2 * inset,
      rx: (step.start || step.end ? 16 : 8) - inset,
    });
  return [
    svg("title", {}, `${step.name}\n${details}`),
    frame("halo", -5),
    frame("body", 0),
    ...(step.end ? [frame("inner", 3)] : []),
    ...(step.start ? [svg("path", { class: "start", d: `M${-x - 13} -7l11 7l-11 7z` })] : []),
    svg("text", { class: "name", y: -2 }, text),
    svg("text", { class: "details", y: 13 }, shortened(details, Math.floor(width / 5.8))),
    tag("in", "entry", 24 - x, -y - 2),
    tag("out", "exit", x - 20, y + 3),
    svg("circle", { class: "port", cy: y, r: 7 }, svg("title", {}, "Drag to connect")),
  ];
}

function detailsOf(step: Step, withDevice: boolean): string {
  const { effective } = step;
  const outage = effective ? effective.outage > 0 && percent(effective.outage) : step.outage;
  const device = withDevice && (effective?.device ?? step.device);
  return [effective?.duration ?? step.duration, outage, device].filter(Boolean).join(" · ");
}

function resize<Shape extends { group: Element }>(
  shapes: Shape[],
  size: number,
  make: () => Shape,
) {
  while (shapes.length > size) shapes.pop()?.group.remove();
  while (shapes.length < size) shapes.push(make());
}

function newStepShape(): StepShape {
  const group = svg("g", { id: `step-${stepShapes.length}`, "data-step": stepShapes.length });
  byId("steps").append(group);
  return { group, box: { x: 0, y: 0, width: 0, height: stepHeight }, basis: "" };
}

function newTransitionShape(): TransitionShape {
  const parts = {
    target: svg("path", { class: "target" }),
    line: svg("path", { class: "line" }),
    head: svg("path", { class: "head" }),
    label: svg("text", { class: "label" }),
    order: svg("text", { class: "order" }),
  };
  const group = svg("g", { "data-transition": transitionShapes.length }, ...Object.values(parts));
  byId("transitions").append(group);
  return { group, parts, bend: 0 };
}

/** Returns whether it moved. */
function placeStep(shape: StepShape, name: string): boolean {
  const { x, y } = placeOf(name) ?? shape.box;
  const moved = x !== shape.box.x || y !== shape.box.y;
  shape.box = { ...shape.box, x, y };
  setAttribute(shape.group, "transform", `translate(${x} ${y})`);
  return moved;
}

export function labelOf(transition: Transition): string {
  const guard = transition.when && `[${transition.when}]`;
  const words = shortened(transition.label || guard || transition.id, 28);
  return [words, transition.outage].filter(Boolean).join(" · ");
}

/** With `taken`, its label gets a new place among those. */
function routeTransition(shape: TransitionShape, transition: Transition, taken?: Obstacles): void {
  const { parts, bend } = shape;
  const from = stepShapes[transition.from]?.box;
  const to = stepShapes[transition.to]?.box;
  if (!from || !to) return;
  const route = from === to ? loop(from, bend) : curve(from, to, bend);
  const text = labelOf(transition);
  if (taken) shape.label = text ? placeLabel(route, labelWidth(text), taken) : undefined;
  const { share, aside } = shape.label ?? { share: 0.5, aside: 0 };
  const { x, y } = route.at(share);
  setAttribute(parts.target, "d", route.line);
  setAttribute(parts.line, "d", route.line);
  setAttribute(parts.head, "d", route.head);
  setText(parts.label, text);
  setAttribute(parts.label, "class", shape.label ? "label" : "label crowded");
  setAttribute(parts.label, "transform", `translate(${x + aside} ${y + 3})`);
  setAttribute(parts.order, "transform", `translate(${x + 7} ${y - 6})`);
}

function drawTransitions(transitions: Transition[]): void {
  resize(transitionShapes, transitions.length, newTransitionShape);
  const obstacles = new Obstacles(stepShapes.map(({ box }) => box));
  const stepsAndLabels = new Obstacles(stepShapes.map(({ box }) => box));
  const bendsBetween = new Map<string, number[]>();
  transitions.forEach((transition, i) => {
    const shape = transitionShapes[i];
    const ends = [transition.from, transition.to].sort((a, b) => a - b);
    const [first, second] = ends.map((step) => stepShapes[step]?.box);
    if (!shape || !first || !second) return;
    // Bends are counted from the lower step to the higher, so that opposite ones keep apart too.
    const taken = bendsBetween.get(ends.join()) ?? [];
    const bend = first === second ? taken.length : chooseBend(first, second, obstacles, taken);
    bendsBetween.set(ends.join(), [...taken, bend]);
    shape.bend = transition.from <= transition.to ? bend : -bend;
    routeTransition(shape, transition, stepsAndLabels);
  });
}

export function draw(): void {
  const { steps, transitions } = store.state.model;
  const ready = steps.every(({ name }) => placeOf(name));
  const withDevice = new Set(steps.map((step) => step.effective?.device ?? step.device)).size > 1;
  resize(stepShapes, ready ? steps.length : 0, newStepShape);
  steps.forEach((step, i) => {
    const shape = stepShapes[i];
    if (!shape) return;
    const details = detailsOf(step, withDevice);
    const basis = JSON.stringify([step.name, details, step.start, step.end]);
    if (shape.basis !== basis) shape.group.replaceChildren(...stepContent(step, details));
    shape.basis = basis;
    shape.box.width = fitName(step.name).width;
    setAttribute(shape.group, "data-name", step.name);
    placeStep(shape, step.name);
  });
  drawTransitions(ready ? transitions : []);
}

/** While steps are dragged: their transitions keep their bends. */
export function drawMoves(): void {
  const { steps, transitions } = store.state.model;
  const moved = steps.map(({ name }, i) => {
    const shape = stepShapes[i];
    return shape !== undefined && store.pendingPlaces.has(name) && placeStep(shape, name);
  });
  transitions.forEach((transition, i) => {
    const shape = transitionShapes[i];
    if (shape && (moved[transition.from] || moved[transition.to]))
      routeTransition(shape, transition);
  });
}

/** All of them, or those of the named steps. */
export function boxesOf(names?: Set<string>): Box[] {
  const { steps } = store.state.model;
  return stepShapes
    .filter((_, i) => names?.has(steps[i]?.name ?? "") ?? true)
    .map(({ box }) => box);
}
