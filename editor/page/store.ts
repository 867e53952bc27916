// What the page knows, and who is told when it changes.

import { call } from "./client";
import { complain, messageOf, toast } from "./dom";
import type {
  Analysis,
  Arrow,
  Changes,
  Edit,
  Findings,
  Point,
  Problem,
  State,
  Step,
  Transition,
} from "./protocol";

const nothingYet: State = {
  revision: -1,
  file: "",
  text: "",
  unsaved: false,
  conflict: false,
  conflicts: [],
  gone: false,
  reloaded: false,
  undoCut: false,
  rescued: [],
  unreadableSuites: [],
  warnings: [],
  settings: null,
  results: 0,
  canUndo: false,
  canRedo: false,
  model: { steps: [], transitions: [], devices: [], threshold: 0.5, criterion: "", algorithm: "" },
  zones: null,
  suites: [],
};

export const store = {
  state: nothingYet,
  stepsByName: new Map<string, Step>(),
  /** The state's, or that for the threshold under the slider. */
  analysis: nothingYet as Analysis,
  selectedSteps: new Set<string>(),
  selectedArrow: null as Arrow | null,
  chosenTest: null as { suite: number; test: string } | null,
  /** The step from which the keyboard is drawing a transition. */
  connectingFrom: null as string | null,
  /** For steps that have no `layout` in the file. */
  automaticPlaces: new Map<string, Point>(),
  /** Where steps were dropped, until the server has heard of it. */
  pendingPlaces: new Map<string, Point>(),
  dragging: false,
  /** Why the user's last change was refused, if it was. */
  refusal: "",
};

/** A new model also brings new marks: zones, the selection and the chosen test case. */
type Topic = "model" | "marks" | "pane" | "forms";
const listeners: Record<Topic, (() => void)[]> = { model: [], marks: [], pane: [], forms: [] };

export function on(topic: Topic, listener: () => void): void {
  listeners[topic].push(listener);
}

export function announce(topic: Topic): void {
  for (const listener of listeners[topic]) listener();
  if (topic === "model") announce("marks");
}

export function findingsOf({ problem, warnings }: Findings): Problem[] {
  const doubts = warnings.map((warning): Problem => ({ ...warning, severity: "inconc" }));
  return problem ? [problem, ...doubts] : doubts;
}

export function placeOf(name: string): Point | undefined {
  return (
    store.pendingPlaces.get(name) ??
    store.stepsByName.get(name)?.layout ??
    store.automaticPlaces.get(name)
  );
}

export function nameOf(step: number): string {
  return store.state.model.steps[step]?.name ?? "";
}

export function arrowOf(transition: Transition): Arrow {
  return { from: nameOf(transition.from), to: nameOf(transition.to), id: transition.id };
}

export function selectedTransition(): Transition | undefined {
  const arrow = store.selectedArrow;
  if (!arrow) return undefined;
  return store.state.model.transitions.find(
    ({ from, to, id }) => id === arrow.id && nameOf(from) === arrow.from && nameOf(to) === arrow.to,
  );
}

/** The one that was selected last. */
export function currentStep(): string | undefined {
  return [...store.selectedSteps].at(-1);
}

export function chosenTestCase() {
  const suite = store.analysis.suites.find(({ number }) => number === store.chosenTest?.suite);
  return suite?.tests.find(({ id }) => id === store.chosenTest?.test);
}

export function select(steps: Iterable<string>, arrow: Arrow | null = null): void {
  store.selectedSteps = new Set(steps);
  store.selectedArrow = arrow;
  announce("marks");
}

let queue: Promise<unknown> = Promise.resolve();
let waiting = 0;

export function accept(state: State): void {
  if (state.revision < store.state.revision) return;
  store.state = store.analysis = state;
  store.stepsByName = new Map(state.model.steps.map((step) => [step.name, step]));
  // Until the last answer is in, the selection may name what the server has not made yet.
  if (waiting === 0) {
    if (!store.dragging) store.pendingPlaces.clear();
    for (const name of store.selectedSteps)
      if (!store.stepsByName.has(name)) store.selectedSteps.delete(name);
    if (!selectedTransition()) store.selectedArrow = null;
    if (!chosenTestCase()) store.chosenTest = null;
  }
  announce("model");
}

/** A step with no way out is an end unless the file names its ends, so an edit may move one. */
function tellOfEnds({ model }: State, { edits }: Changes["edit"]): void {
  if (!edits.every(({ kind }) => kind === "connect" || kind.startsWith("remove-"))) return;
  const moved = model.steps.filter(({ name, end }) => store.stepsByName.get(name)?.end === !end);
  const news = moved.map(({ name, end }) => `${name} is ${end ? "now" : "no longer"} an end.`);
  if (news.length > 0)
    toast(`${news.slice(0, 3).join(" ")} Select a step and press E to change that.`);
}

/** Changes reach the server in the order made. A refusal is shown, and gives false. */
export function change<Name extends keyof Changes>(name: Name, request: Changes[Name]) {
  waiting++;
  const done = queue.then(async () => {
    if (name !== "state") store.refusal = "";
    const state = await call<keyof Changes>(name, request).catch((error) => {
      if (name !== "state" && name !== "save") store.refusal = messageOf(error);
      complain(error);
    });
    if (state && name === "edit") tellOfEnds(state, request as Changes["edit"]);
    waiting--;
    accept(state ?? store.state);
    return state !== undefined;
  });
  queue = done.catch(complain);
  return done;
}

/** One step of undo. */
export function edit(...edits: Edit[]): Promise<boolean> {
  return change("edit", { edits });
}

export function isWaiting(): boolean {
  return waiting > 0;
}

/** Once the server has every change made so far. */
export function settled(): Promise<unknown> {
  return queue;
}
