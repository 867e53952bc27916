// Colours the drawing by zone, selection and chosen test case.

import { byId, setAttribute, setText } from "./dom";
import { stepShapes, transitionShapes } from "./drawing";
import type { TestCase } from "./protocol";
import { chosenTestCase, currentStep, nameOf, selectedTransition, store } from "./store";

const zoneColours = 6;

export function zoneClass(zone: number): string {
  return `zone zone-${zone % zoneColours}`;
}

function mark(classes: string[], positions: number[], name: string): void {
  for (const position of positions) classes[position] += ` ${name}`;
}

function whereTrue(flags: boolean[]): number[] {
  return [...flags.keys()].filter((position) => flags[position]);
}

/** An obsolete test case is followed by its names, as far as the model still has them. */
function transitionsOf(test: TestCase): number[] {
  if (test.transitions.length > 0) return test.transitions;
  const known = new Map(
    store.state.model.transitions.map(({ from, to }, i) => [`${nameOf(from)}\n${nameOf(to)}`, i]),
  );
  return test.steps.slice(1).map((to, i) => known.get(`${test.steps[i]}\n${to}`) ?? -1);
}

export function drawMarks(): void {
  const { model } = store.state;
  const steps = model.steps.map(() => "step");
  const transitions = model.transitions.map(() => "transition");
  const { zones } = store.analysis;
  if (zones) {
    zones.zones.forEach((zone, i) => {
      mark(steps, zone.steps, zoneClass(i));
      mark(steps, zone.entries, "entry");
      mark(steps, zone.exits, "exit");
      mark(transitions, zone.transitions, zoneClass(i));
    });
    mark(steps, whereTrue(zones.limitedSteps), "limited");
    mark(steps, [...zones.cutOff, ...zones.deadEnds], "unreachable");
    mark(transitions, whereTrue(zones.limitedTransitions), "limited");
  }

  const test = chosenTestCase();
  const onPath = new Set(test?.steps);
  model.steps.forEach(({ name }, i) => {
    if (onPath.has(name)) steps[i] += " on-path";
    if (store.selectedSteps.has(name)) steps[i] += " selected";
    if (store.connectingFrom === name) steps[i] += " connecting";
  });
  const turns = model.transitions.map((): number[] => []);
  for (const [turn, transition] of (test ? transitionsOf(test) : []).entries())
    turns[transition]?.push(turn + 1);

  const selected = selectedTransition();
  const only = store.selectedSteps.size === 1 ? currentStep() : undefined;
  stepShapes.forEach(({ group }, i) => {
    setAttribute(group, "class", steps[i] ?? "");
  });
  transitionShapes.forEach(({ group, parts }, i) => {
    const taken = turns[i] ?? [];
    if (taken.length > 0) transitions[i] += " on-path";
    const way = model.transitions[i];
    if (way && only !== undefined && [way.from, way.to].some((end) => nameOf(end) === only))
      transitions[i] += " touching";
    if (selected && model.transitions[i] === selected) transitions[i] += " selected";
    setAttribute(group, "class", transitions[i] ?? "");
    setText(parts.order, taken.slice(0, 4).join(", ") + (taken.length > 4 ? "…" : ""));
  });
  setAttribute(byId("drawing"), "class", test ? `tracing${test.obsolete ? " obsolete" : ""}` : "");
}
