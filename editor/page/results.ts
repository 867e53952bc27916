// Runs test cases, and shows their verdicts and timelines under the canvas.

import { address, call } from "./client";
import { byId, complain, counted, html, onClick, setText, toast } from "./dom";
import type { RunResult, TestCase, Verdict } from "./protocol";
import { announce, chosenTestCase, on, store } from "./store";
import { canvas } from "./viewport";
import { work } from "./work";

const signs: Record<Verdict, string> = { none: "–", pass: "✓", inconc: "?", fail: "✕", error: "!" };
const byPrecedence = Object.keys(signs);

/** Each with the scenario that it was reached on. */
const verdicts = new Map<string, { verdict: Verdict; basis: string }>();
let shownNumber = 0;
let shownBasis = "";
let basis = "";

/** Moving a step in the drawing changes no verdict. */
function basisOf(text: string): string {
  return text.replace(/layout: \[[^\]]*\], |,?\s*layout: \[[^\]]*\]/g, "");
}

export function badge(verdict: Verdict): HTMLElement {
  return html("span", { class: `badge ${verdict}` }, `${signs[verdict]} ${verdict}`);
}

/** The worst of its runs, unless the scenario has changed since. */
export function verdictOf(suite: number, test: TestCase): Verdict | undefined {
  const known = verdicts.get(JSON.stringify([suite, test.id, test.steps]));
  return known?.basis === basis ? known.verdict : undefined;
}

function remember({ suite, runs, unfinished }: RunResult): void {
  const rank = (verdict: Verdict) => byPrecedence.indexOf(verdict);
  for (const { test, steps, verdict } of runs) {
    const key = JSON.stringify([suite, test, steps]);
    const known = verdicts.get(key);
    // A trial that did not run might have failed, and one that failed earlier still would.
    if (verdict === "pass" && unfinished.includes(test)) continue;
    if (known?.basis !== shownBasis || rank(verdict) > rank(known.verdict))
      verdicts.set(key, { verdict, basis: shownBasis });
  }
}

function show(result: RunResult | null): void {
  if (!result) return;
  shownBasis = basisOf(result.text);
  remember(result);
  setText(byId("result-title"), result.stopped ? `${result.title}, stopped early` : result.title);
  byId("result-verdict").replaceChildren(badge(result.verdict));
  const runs = counted(result.runs.length, "run");
  const order = result.byRules ? `The rules picked ${runs}` : `${runs}, without the rules`;
  const reason = `${order}; ${result.ending}. ${result.reason}`;
  setText(byId("result-reason"), reason);
  byId("result-reason").title = reason;
  const link = byId<HTMLAnchorElement>("result-report");
  link.href = address("/report", { folder: result.folder });
  link.title = `${result.folder}/report.html`;
  byId<HTMLIFrameElement>("result-page").srcdoc = result.page;
  byId("result").hidden = false;
  announce("marks");
}

/** An empty `test` runs the suite by the scenario's rules. */
export function run(suite: number, test: string): void {
  work(`Running ${test || `Suite ${suite}`}`, () => call("run", { suite, test }));
}

/** Adds a run to the campaign in the folder `after`, or else begins one. Gives its folder. */
export async function runPick(suite: number, after: string): Promise<string | undefined> {
  const result = await work("Running the next pick", () => call("run", { suite, test: "", after }));
  return result ? result.folder : undefined;
}

export function runChosen(): void {
  if (store.chosenTest && chosenTestCase()) run(store.chosenTest.suite, store.chosenTest.test);
  else toast("Choose a test case first.");
}

export function startResults(): void {
  onClick("result-close", () => {
    byId("result").hidden = true;
    canvas.focus();
  });
  onClick("result-grow", () => byId("result").classList.toggle("tall"));
  on("model", () => {
    basis = basisOf(store.state.text);
    if (store.state.results === shownNumber) return;
    shownNumber = store.state.results;
    call("result", {}).then(show, complain);
  });
  on("marks", () => {
    byId("result-stale").hidden = shownBasis === basis;
  });
}
