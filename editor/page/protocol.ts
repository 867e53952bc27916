// What the page and editor/workspace.cpp say to each other. Numbers are positions in `Model`'s lists.

export interface Point {
  x: number;
  y: number;
}

export interface Problem {
  message: string;
  hint: string;
  file: string;
  line: number;
  column: number;
}

/** Its settings are as written, and empty where the file has none. */
export interface Step {
  name: string;
  line: number;
  start: boolean;
  end: boolean;
  layout: Point | null;
  device: string;
  duration: string;
  outage: string;
  set: string;
  effective?: { device: string; duration: string; outage: number };
}

export interface Transition {
  from: number;
  to: number;
  id: string;
  label: string;
  when: string;
  set: string;
  outage: string;
  effectiveOutage?: number;
}

export interface Model {
  steps: Step[];
  transitions: Transition[];
  devices: string[];
  threshold: number;
  criterion: string;
  algorithm: string;
}

export interface Zone {
  steps: number[];
  transitions: number[];
  entries: number[];
  exits: number[];
  pairs: number;
}

export interface Zones {
  threshold: number;
  zones: Zone[];
  limitedSteps: boolean[];
  limitedTransitions: boolean[];
  cutOff: number[];
  deadEnds: number[];
  /** The names of the steps and transitions that guards rule out. */
  guarded: string[];
  variableNotes: string[];
  note: string;
}

export interface TestCase {
  id: string;
  steps: string[];
  transitions: number[];
  /** Why it is, or empty. */
  obsolete: string;
}

export interface Suite {
  number: number;
  title: string;
  tests: TestCase[];
  /** Missing while the scenario has a problem. */
  review?: {
    covered: number;
    missing: number;
    examples: string;
    threshold: number;
    minimal: boolean;
  };
}

export interface Analysis {
  zones: Zones | null;
  suites: Suite[];
}

export interface State extends Analysis {
  revision: number;
  file: string;
  text: string;
  unsaved: boolean;
  conflict: boolean;
  canUndo: boolean;
  canRedo: boolean;
  model: Model;
  problem?: Problem;
}

export type Verdict = "none" | "pass" | "inconc" | "fail" | "error";

export interface RunResult {
  verdict: Verdict;
  reason: string;
  folder: string;
  stopped: boolean;
  runs: { test: string; verdict: Verdict }[];
  /** A whole document, with each run's timeline and findings. */
  page: string;
}

/** A transition by name, which holds from one model to the next. */
export interface Arrow {
  from: string;
  to: string;
  id: string;
}

export type Edit =
  | { kind: "add-step" | "remove-step" | "set-start"; step: string }
  | { kind: "rename-step"; step: string; name: string }
  | ({ kind: "move-step"; step: string } & Point)
  | { kind: "set-step"; step: string; key: "device" | "duration" | "outage" | "set"; value: string }
  | { kind: "set-end"; step: string; end: boolean }
  | { kind: "connect"; from: string; to: string }
  | ({ kind: "remove-transition" } & Arrow)
  | ({
      kind: "set-transition";
      key: "id" | "label" | "when" | "set" | "outage";
      value: string;
    } & Arrow)
  | { kind: "set-threshold"; value: string }
  | { kind: "add-device"; name: string; link: string };

type Nothing = Record<string, never>;

/** The requests that are answered with the new `State`. */
export interface Changes {
  state: Nothing;
  edit: { edits: Edit[] };
  source: { text: string; base: string };
  undo: Nothing;
  redo: Nothing;
  save: { overwrite: boolean };
  load: Nothing;
  "open-suite": { name: string; content: string };
  "remove-suite": { suite: number };
}

/** Each call's request and answer. An empty `test` stands for all of the suite's. */
export type Calls = { [Name in keyof Changes]: [Changes[Name], State] } & {
  poll: [Nothing, { revision: number }];
  preview: [{ threshold: number }, Analysis];
  generate: [{ criterion: string; algorithm: string }, State];
  renew: [{ suite: number }, State];
  export: [{ suite: number; format: string; test: string }, { content: string }];
  run: [{ suite: number; test: string }, RunResult];
  stop: [Nothing, Nothing];
};
