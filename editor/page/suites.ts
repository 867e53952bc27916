// The panel on the left: generating suites, and their tree.

import { bringIntoView } from "./actions";
import { call } from "./client";
import { button, byId, complain, counted, html, onClick, patch } from "./dom";
import type { Suite, TestCase } from "./protocol";
import { badge, run, verdictOf } from "./results";
import { accept, announce, change, on, store } from "./store";
import { work } from "./work";

const formats = {
  json: "JSON",
  csv: "CSV",
  xml: "XML",
  txt: "Text",
  svg: "SVG picture",
  dot: "DOT",
};
const testsAtOnce = 100;
const stepsListed = 500;
const folded = new Set<number>();
const listedTests = new Map<number, number>();
const choice = (id: string) => byId<HTMLSelectElement>(id);

function isChosen(suite: Suite, test: TestCase): boolean {
  return store.chosenTest?.suite === suite.number && store.chosenTest.test === test.id;
}

function choose(suite: Suite, test: TestCase | undefined): void {
  store.chosenTest = test ? { suite: suite.number, test: test.id } : null;
  announce("marks");
  if (!test) return;
  bringIntoView(test.steps);
  document.querySelector(".test.chosen")?.scrollIntoView({ block: "nearest" });
}

export function generate(): void {
  const order = { criterion: choice("criterion").value, algorithm: choice("algorithm").value };
  work("Generating", async () => {
    accept(await call("generate", order));
    const suite = store.state.suites.at(-1);
    if (suite) choose(suite, suite.tests[0]);
  });
}

async function download(suite: Suite, format: string): Promise<void> {
  const test = store.chosenTest?.suite === suite.number ? store.chosenTest.test : "";
  const { content } = await call("export", { suite: suite.number, format, test });
  const stem = store.state.file.replace(/^.*\/|\.[^./]*$/g, "");
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  html("a", { href, download: `${stem}-suite.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function testRow(suite: Suite, test: TestCase): HTMLElement {
  const chosen = isChosen(suite, test);
  const verdict = verdictOf(suite.number, test);
  const id = `test-${suite.number}-${test.id}`;
  const pick = button(html("b", {}, test.id), () => choose(suite, chosen ? undefined : test), {
    id,
    class: "pick",
    "aria-pressed": String(chosen),
  });
  pick.append(html("span", { class: "faint" }, counted(test.steps.length, "step")));
  if (test.obsolete)
    pick.append(html("span", { class: "badge fail", title: test.obsolete }, "obsolete"));
  else if (verdict) pick.append(badge(verdict));
  const start = () => {
    choose(suite, test);
    run(suite.number, test.id);
  };
  const play = button("▶", start, {
    id: `run-${id}`,
    class: "play",
    title: `Run ${test.id}`,
    "aria-label": `Run ${test.id}`,
  });
  play.disabled = test.obsolete !== "" || !suite.review;
  const row = html(
    "li",
    { id: `row-${id}`, class: `test${test.obsolete ? " obsolete" : ""}${chosen ? " chosen" : ""}` },
    pick,
    play,
  );
  if (!chosen) return row;
  if (test.obsolete) row.append(html("p", { class: "reason" }, `Obsolete: ${test.obsolete}.`));
  // A line may break after an arrow, and not at a hyphen within a name.
  const legs = test.steps.slice(0, stepsListed).map((step, i) => {
    const last = i === test.steps.length - 1;
    return html("span", {}, last ? step : `${step} → `);
  });
  const rest = test.steps.length - legs.length;
  row.append(html("p", { class: "path" }, ...legs, rest > 0 ? `${rest} more` : ""));
  return row;
}

function standing({ tests, review }: Suite): HTMLElement[] {
  const steps = tests.reduce((sum, test) => sum + test.steps.length, 0);
  const size = `${counted(tests.length, "test case")}, ${counted(steps, "step")}`;
  const lines = [html("p", { class: "faint" }, review?.minimal ? `${size}, minimal` : size)];
  if (!review)
    return [...lines, html("p", { class: "faint" }, "Not checked: the scenario has a problem.")];
  const { covered, missing, examples, threshold } = review;
  const coverage = `Covers ${covered} of ${covered + missing} at threshold ${threshold}`;
  lines.push(
    html(
      "p",
      { class: missing > 0 ? "reason" : "faint" },
      missing > 0 ? `${coverage}. Missing: ${examples}` : coverage,
    ),
  );
  return lines;
}

function suiteActions(suite: Suite, outdated: boolean): HTMLElement {
  const { number } = suite;
  const onchange = (event: Event) => {
    const select = event.currentTarget as HTMLSelectElement;
    if (select.value) download(suite, select.value).catch(complain);
    select.value = "";
  };
  const menu = html(
    "select",
    { id: `export-${number}`, "aria-label": `Export suite ${number}`, onchange },
    new Option("Export", ""),
    ...Object.entries(formats).map(([format, label]) => new Option(label, format)),
  );
  const renew = () => work("Renewing", async () => accept(await call("renew", { suite: number })));
  return html(
    "div",
    { class: "row" },
    outdated
      ? button("Renew", renew, {
          id: `act-${number}`,
          class: "primary",
          title: "Keep the valid test cases, and add what is missing",
        })
      : button("Run all", () => run(number, ""), {
          id: `act-${number}`,
          title: "Run the trials that the rules pick",
        }),
    menu,
    button("Remove", () => change("remove-suite", { suite: number }), {
      class: "quiet",
      title: "Undo brings it back",
    }),
  );
}

function suiteBranch(suite: Suite): HTMLElement {
  const { number, tests } = suite;
  const outdated = tests.some((test) => test.obsolete) || (suite.review?.missing ?? 0) > 0;
  const most = listedTests.get(number) ?? testsAtOnce;
  const ontoggle = (event: Event) =>
    (event.currentTarget as HTMLDetailsElement).open ? folded.delete(number) : folded.add(number);
  const branch = html(
    "details",
    { id: `branch-${number}`, class: `suite${outdated ? " outdated" : ""}`, ontoggle },
    html(
      "summary",
      { id: `suite-${number}`, title: suite.file },
      html("b", {}, `Suite ${number}`),
      html("small", {}, suite.unsaved ? "unsaved" : suite.file.replace(/^.*\//, "")),
    ),
    html("p", { class: "faint title" }, suite.title),
    ...standing(suite),
    suiteActions(suite, outdated),
    html("ul", {}, ...tests.slice(0, most).map((test) => testRow(suite, test))),
  );
  const showMore = () => {
    listedTests.set(number, most * 4);
    showSuites();
  };
  if (tests.length > most)
    branch.append(
      button(`${tests.length - most} more…`, showMore, { id: `more-${number}`, class: "quiet" }),
    );
  branch.open = !folded.has(number);
  return branch;
}

function showSuites(): void {
  const branches = store.analysis.suites.map(suiteBranch);
  patch(byId("suites"), branches);
  byId("no-suites").hidden = branches.length > 0;
}

function walkTree(event: KeyboardEvent): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const stops = [...byId("suites").querySelectorAll<HTMLElement>("summary, [open] .pick")];
  const here = stops.indexOf(event.target as HTMLElement);
  const next = step && here >= 0 ? stops[here + step] : undefined;
  if (!next) return;
  event.preventDefault();
  next.focus();
  if (next.getAttribute("aria-pressed") === "false") next.click();
}

export function startSuites(): void {
  const picker = byId<HTMLInputElement>("suite-file");
  onClick("generate", generate);
  onClick("open-suite", () => picker.click());
  picker.addEventListener("change", async () => {
    const file = picker.files?.[0];
    if (file) change("open-suite", { name: file.name, content: await file.text() });
    picker.value = "";
  });
  byId("suites").addEventListener("keydown", walkTree);
  // The two choices follow the scenario until the user makes their own.
  for (const key of ["criterion", "algorithm"] as const) {
    let own = false;
    choice(key).addEventListener("change", () => {
      own = true;
    });
    on("model", () => {
      const value = store.state.model[key];
      // The menu cannot hold every list of criteria.
      if (value && ![...choice(key).options].some((option) => option.value === value))
        choice(key).add(new Option(value));
      if (!own) choice(key).value = value;
    });
  }
  on("marks", showSuites);
}
