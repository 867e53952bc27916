// Runs test cases, and shows their verdicts and timelines under the canvas.

import { address, call } from "./client";
import { byId, html, onClick, setText, toast } from "./dom";
import type { RunResult, Verdict } from "./protocol";
import { announce, on, store } from "./store";
import { canvas } from "./viewport";
import { work } from "./work";

const signs: Record<Verdict, string> = { none: "–", pass: "✓", inconc: "?", fail: "✕", error: "!" };
const byPrecedence = Object.keys(signs);

/** Each with the scenario that it was reached on. */
const verdicts = new Map<string, { verdict: Verdict; basis: string }>();
let shownBasis = "";
let basis = "";

export function badge(verdict: Verdict): HTMLElement {
  return html("span", { class: `badge ${verdict}` }, `${signs[verdict]} ${verdict}`);
}

/** The worst of its runs, unless the scenario has changed since. */
export function verdictOf(suite: number, test: string): Verdict | undefined {
  const known = verdicts.get(`${suite} ${test}`);
  return known?.basis === basis ? known.verdict : undefined;
}

function remember(suite: number, { runs }: RunResult): void {
  const rank = (verdict: Verdict) => byPrecedence.indexOf(verdict);
  for (const { test, verdict } of [...runs].sort((a, b) => rank(a.verdict) - rank(b.verdict)))
    verdicts.set(`${suite} ${test}`, { verdict, basis: shownBasis });
}

function show(title: string, result: RunResult): void {
  setText(byId("result-title"), title);
  byId("result-verdict").replaceChildren(badge(result.verdict));
  setText(byId("result-reason"), result.reason);
  byId("result-reason").title = result.reason;
  const link = byId<HTMLAnchorElement>("result-report");
  link.href = address("/report", { folder: result.folder });
  link.title = `${result.folder}/report.html`;
  byId<HTMLIFrameElement>("result-page").srcdoc = result.page;
  byId("result").hidden = false;
}

/** An empty `test` runs the whole suite. */
export function run(suite: number, test: string): void {
  const title = test || `Suite ${suite}`;
  work(`Running ${title}`, async () => {
    const ranOn = basis;
    const result = await call("run", { suite, test });
    shownBasis = ranOn;
    // Some variations of a test case may not have run, and might have failed.
    if (!result.stopped) remember(suite, result);
    show(result.stopped ? `${title}, stopped early` : title, result);
    announce("marks");
  });
}

export function runChosen(): void {
  if (store.chosenTest) run(store.chosenTest.suite, store.chosenTest.test);
  else toast("Choose a test case first.");
}

export function startResults(): void {
  onClick("result-close", () => {
    byId("result").hidden = true;
    canvas.focus();
  });
  onClick("result-grow", () => byId("result").classList.toggle("tall"));
  on("model", () => {
    // Moving a step in the drawing changes no verdict.
    basis = store.state.text.replace(/,?\s*layout: \[[^\]]*\]/g, "");
  });
  on("marks", () => {
    byId("result-stale").hidden = shownBasis === basis;
  });
}
