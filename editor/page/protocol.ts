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
  /** The keys and positions that lead to what it is about. */
  path?: (string | number)[];
  /** The page adds this. */
  severity?: "fail" | "inconc";
}

/** What `notspot run` would refuse the scenario for, and what it would warn of. */
export interface Findings {
  problem?: Problem;
  warnings: Problem[];
}

/** A value of the YAML. Every scalar is text. */
export type Value = string | null | Value[] | { entries: [string, Value][] };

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
  file: string;
  unsaved: boolean;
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

export interface State extends Analysis, Findings {
  revision: number;
  file: string;
  text: string;
  unsaved: boolean;
  conflict: boolean;
  conflicts: string[];
  gone: boolean;
  reloaded: boolean;
  undoCut: boolean;
  rescued: string[];
  unreadableSuites: Problem[];
  canUndo: boolean;
  canRedo: boolean;
  model: Model;
  /** Without the steps and transitions. */
  settings: Value;
  /** The number of the latest `RunResult`. */
  results: number;
  work?: { label: string; seconds: number };
}

export type Verdict = "none" | "pass" | "inconc" | "fail" | "error";

export interface RunResult {
  number: number;
  title: string;
  suite: number;
  /** The scenario that was run. */
  text: string;
  byRules: boolean;
  ending: string;
  /** The test cases of which some trial did not run. */
  unfinished: string[];
  verdict: Verdict;
  reason: string;
  folder: string;
  stopped: boolean;
  runs: { test: string; steps: string[]; verdict: Verdict }[];
  /** A whole document, with each run's timeline and findings. */
  page: string;
}

/** How many trials there are, and the first of them. */
export interface Listed {
  count: number;
  names: string[];
}

export interface RuleStanding {
  name: string;
  /** The position in `rules` that it comes from. The default pack has none. */
  item: number | null;
  stops: boolean;
  retired: boolean;
  eligible: Listed;
  conditions: { text: string; left: number; drops: Listed }[];
  pick: string;
}

/** What the rules make of the trials and a log. What is optional is missing after a problem. */
export interface Plan extends Findings {
  logs: string[];
  runs: { name: string; verdict: Verdict }[];
  /** All that rules can look at, with the values where they are known. */
  paths: { path: string; values: string[] }[];
  trials?: number;
  note?: string;
  rules?: RuleStanding[];
  next?: { trial?: string; departsAt?: number; reasons: { rule: string; text: string }[] };
  canStep?: boolean;
}

/** A key or a position. `shorthand` is the key that a bare value in place of its map stands for. */
export interface Turn {
  key: string | number;
  shorthand?: string;
}

export type KeyEdit = { way: Turn[] } & (
  | { kind: "set-key" | "add-item"; value: Value }
  | { kind: "add-entry"; name: string; value: Value }
  | { kind: "remove-key"; kept: number }
  | { kind: "swap-items"; first: number; second: number }
);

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
  | { kind: "add-device"; name: string; link: string }
  | KeyEdit;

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
  restore: { file: string };
  discard: { file: string };
  "open-suite": { name: string; content: string };
  "remove-suite": { suite: number };
}

/** Each call's request and answer. An empty `test` stands for all of the suite's, and suite 0
 *  for the one that `notspot run` would generate. With `after`, a run is one pick. */
export type Calls = { [Name in keyof Changes]: [Changes[Name], State] } & {
  poll: [{ typing: boolean }, { revision: number }];
  preview: [{ threshold: number }, Analysis];
  generate: [{ criterion: string; algorithm: string }, State];
  renew: [{ suite: number }, State];
  export: [{ suite: number; format: string; test: string }, { content: string }];
  run: [{ suite: number; test: string; after?: string }, RunResult];
  result: [Nothing, RunResult | null];
  plan: [{ suite: number; log: string; records?: number; edits: Edit[] }, Plan];
  keys: [Nothing, { schema: string }];
  stop: [Nothing, Nothing];
};
