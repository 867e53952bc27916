// Asks the server what the rules would pick, and lets the user go through a log pick by pick.

import { call } from "./client";
import { button, complain, counted, html, onEntered } from "./dom";
import { isShown } from "./pane";
import { Place } from "./place";
import type { KeyEdit, Plan } from "./protocol";
import { badge, runPick } from "./results";
import { announce, on, store } from "./store";

export const planning = {
  plan: { logs: [], runs: [], paths: [], warnings: [] } as Plan,
  /** 0 stands for the suite that `notspot run` would generate. */
  suite: 0,
  log: "",
  /** How much of the log counts, if not all. */
  records: undefined as number | undefined,
  /** What is being typed, and is not in the scenario yet. */
  typed: [] as KeyEdit[],
};

let asking = false;
let outdated = false;

/** One question at a time, always about the latest state. */
export async function askForPlan(): Promise<void> {
  outdated = true;
  if (asking || !isShown("rules")) return;
  asking = true;
  while (outdated) {
    outdated = false;
    if (!store.state.suites.some(({ number }) => number === planning.suite)) planning.suite = 0;
    const { suite, log, records, typed: edits, plan: before } = planning;
    const plan = await call("plan", { suite, log, records, edits }).catch(complain);
    // The menus stay while the scenario has a problem.
    if (plan) planning.plan = plan.paths.length > 0 ? plan : { ...plan, paths: before.paths };
  }
  asking = false;
  announce("forms");
}

function choose(choices: Partial<typeof planning>): void {
  Object.assign(planning, choices);
  askForPlan();
}

function menu(label: string, value: string, options: [string, string][], use: (v: string) => void) {
  const attributes = { id: `plan-${label}`, "data-value": value, onchange: onEntered(use) };
  const select = html("select", attributes, ...options.map(([text, is]) => new Option(text, is)));
  return html("label", { class: "field" }, label, select);
}

function stepper(): HTMLElement[] {
  const { runs } = planning.plan;
  if (runs.length === 0) return [];
  const records = Math.min(planning.records ?? runs.length, runs.length);
  const move = (label: string, sign: string, to: number) => {
    const made = button(sign, () => choose({ records: to }), {
      "aria-label": label,
      class: "again",
    });
    made.disabled = to < 0 || to > runs.length;
    return made;
  };
  const last = runs[records - 1];
  const slider = html("input", {
    id: "plan-records",
    type: "range",
    max: runs.length,
    "data-value": records,
    "aria-label": "Runs that count",
    oninput: onEntered((value) => choose({ records: Number(value) })),
  });
  return [
    html(
      "div",
      { class: "row" },
      move("One run back", "‹", records - 1),
      slider,
      move("One run on", "›", records + 1),
    ),
    html(
      "p",
      { id: "plan-last" },
      `After ${records} of ${counted(runs.length, "run")}`,
      ...(last ? [`: ${last.name} `, badge(last.verdict)] : []),
    ),
  ];
}

function nextPick(): HTMLElement[] {
  const { next, canStep, note } = planning.plan;
  if (note) return [html("p", { class: "note" }, note)];
  if (!next) return [];
  if (next.departsAt) {
    const text = `These rules would not have picked run ${next.departsAt}, so this log has no next pick. Each rule below still shows the trials that it finds eligible.`;
    return [html("p", { id: "plan-next", class: "note" }, text)];
  }
  const step = async () => {
    const log = await runPick(planning.suite, planning.log);
    if (log) choose({ log, records: undefined });
  };
  const start = button("Run this pick", step, { id: "plan-step", class: "primary" });
  const verdict = next.trial ? `Next pick: ${next.trial}` : "The campaign ends here.";
  return [
    html(
      "div",
      { id: "plan-next", class: "row" },
      html("b", {}, verdict),
      next.trial && canStep ? start : "",
    ),
    html(
      "ul",
      { class: "reasons" },
      ...next.reasons.map(({ rule, text }) => html("li", {}, html("b", {}, rule), ` ${text}`)),
    ),
  ];
}

export function planSection(): HTMLElement {
  const { suite, log, plan } = planning;
  const suites = store.state.suites.map(({ number }): [string, string] => [
    `of Suite ${number}`,
    `${number}`,
  ]);
  const logs = [...new Set([...plan.logs, log])].filter(Boolean);
  return html(
    "section",
    { id: "plan" },
    html("h2", {}, "Try the rules"),
    menu("Trials", `${suite}`, [["as notspot run makes them", "0"], ...suites], (value) =>
      choose({ suite: Number(value) }),
    ),
    menu(
      "Log",
      log,
      [["empty", ""], ...logs.map((name): [string, string] => [name, name])],
      (value) => choose({ log: value, records: undefined }),
    ),
    ...stepper(),
    ...nextPick(),
  );
}

export function startPlan(): void {
  on("model", askForPlan);
  on("pane", askForPlan);
  // The server does not watch packs in other files.
  setInterval(() => {
    const rules = Place.root().at("rules").items();
    if (!asking && rules.some(({ text }) => /\/|\.ya?ml$/.test(text))) askForPlan();
  }, 2000);
}
