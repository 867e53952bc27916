// Composes a rule's condition from menus of what trials and logs hold.

import { button, html, onEntered } from "./dom";
import { choice } from "./form";
import { planning } from "./plan";
import { announce } from "./store";

export const notRunYet = "not (tc/id = {log}:log/name)";

const common: Record<string, string> = {
  "it has not run yet": notRunYet,
  "it has failed": 'tc/id = {log/verdict = "fail"}:log/name',
  "it has never passed": 'not (tc/id = {log/verdict = "pass"}:log/name)',
  "it would cover something new": "count(tc/coverage/item except {log}:log/coverage/item) > 0",
  "its path is that of a failure": 'tc/test = {tc/id = {log/verdict = "fail"}:log/name}:tc/test',
  "its path came near a limit": "tc/test = {tc/id = {log/nearness/* > 0.8}:log/name}:tc/test",
  "the last run failed": 'log[last]/verdict = "fail"',
  "some run has failed": '{log/verdict = "fail"}:log',
};

/** Each turns a test of a path into a condition. */
const subjects: Record<string, { root: string; around: (test: string) => string }> = {
  "the trial": { root: "tc/", around: (test) => test },
  "a run of the trial": { root: "log/", around: (test) => `tc/id = {${test}}:log/name` },
  "the last run": { root: "log/", around: (test) => test.replace("log/", "log[last]/") },
  "any run": { root: "log/", around: (test) => `{${test}}:log` },
};
const ready = "a common condition";

const relations: Record<string, string> = {
  is: "=",
  "is not": "=",
  "is over": ">",
  "is at least": ">=",
  "is under": "<",
  "is at most": "<=",
  "is there": "",
  "is not there": "",
};

const meanings: Record<string, string> = {
  "tc/step": "a step on its path",
  "tc/id": "its name",
  "tc/test": "its test case",
  "tc/crossing/length": "the seconds of an outage",
  "tc/crossing/entry": "a step where an outage begins",
  "tc/crossing/exit": "a step where an outage ends",
  "tc/crossing/zone": "a zone that it crosses",
  "tc/variation/part": "a length or kind of outage",
  "tc/coverage/item": "something that it covers",
  "tc/cost/steps": "its number of steps",
  "tc/cost/seconds": "its seconds in all",
  "tc/cost/offline": "its seconds offline",
  "log/verdict": "its verdict",
  "log/name": "its trial",
  "log/rule": "the rule that picked it",
  "log/faultdetection": "its number of failed checks",
  "log/coverage/percent": "the percentage covered so far",
  "log/time/response": "its seconds to recover",
};
const families: Record<string, string> = {
  "log/checks/": "the verdict of ",
  "log/nearness/": "the share used of the limit of ",
  "log/measurements/": "the measurement ",
  "tc/variation/": "its variation's ",
};

export function meaningOf(path: string): string {
  const family = Object.keys(families).find((start) => path.startsWith(start));
  return meanings[path] ?? (family ? families[family] + path.slice(family.length) : "");
}

export function constant(text: string): string {
  return /^-?\d+(\.\d+)?$/.test(text) ? text : `"${text.replaceAll('"', '""')}"`;
}

const blank = { joint: "and", subject: ready, what: "", relation: "is", value: "" };
type Choices = typeof blank;
const chosen = new Map<string, Choices>();

/** Or else what is missing. */
function conditionOf({ subject, what, relation, value }: Choices): {
  text?: string;
  lack?: string;
} {
  const around = subjects[subject]?.around;
  if (!around || !what) return { text: common[what] };
  const sign = relations[relation];
  if (sign && !value) return {};
  if (sign && sign !== "=" && constant(value) !== value)
    return { lack: "This takes a number with no unit. Times are in seconds." };
  const test = around(sign ? `${what} ${sign} ${constant(value)}` : what);
  return { text: relation.startsWith("is not") ? `not (${test})` : test };
}

function joined(before: string, joint: string, condition: string): string {
  if (!before || joint === "only") return condition;
  const looser = joint === "and" ? /\bor\b|=>|[∨⇒]/ : /=>|⇒/;
  return `${looser.test(before) ? `(${before})` : before} ${joint} ${condition}`;
}

function pathOptions(root: string): HTMLOptionElement[] {
  const known = Object.keys(meanings);
  const rank = (path: string) => (known.includes(path) ? known.indexOf(path) : known.length);
  return planning.plan.paths
    .map(({ path }) => path)
    .filter((path) => path.startsWith(root))
    .sort((a, b) => rank(a) - rank(b))
    .map((path) => new Option(meaningOf(path) || path, path));
}

/** `use` gets the rule's new text. */
export function composer(id: string, text: string, use: (text: string) => void): HTMLElement {
  const now = chosen.get(id) ?? blank;
  const choose =
    (key: keyof Choices, reset: Partial<Choices> = {}) =>
    (value: string) => {
      chosen.set(id, { ...(chosen.get(id) ?? blank), ...reset, [key]: value });
      announce("forms");
    };
  const menu = (key: keyof Choices, label: string, options: HTMLOptionElement[], reset = {}) =>
    html(
      "select",
      {
        id: `${id}-${key}`,
        "aria-label": label,
        "data-value": now[key],
        onchange: onEntered(choose(key, reset)),
      },
      ...options,
    );
  const words = (list: string[]) => list.map((word) => new Option(word, word));
  const root = subjects[now.subject]?.root;
  const parts: HTMLElement[] = [
    menu("joint", "How it is joined", words(["and", "or", "only"])),
    menu("subject", "What it is about", words([ready, ...Object.keys(subjects)]), {
      what: "",
      value: "",
    }),
    menu(
      "what",
      "What is tested",
      [new Option("choose…", ""), ...(root ? pathOptions(root) : words(Object.keys(common)))],
      { value: "" },
    ),
  ];
  if (root && now.what)
    parts.push(menu("relation", "How it is compared", words(Object.keys(relations))));
  if (root && now.what && relations[now.relation]) {
    const values = planning.plan.paths.find(({ path }) => path === now.what)?.values ?? [];
    const free = values.length === 0 || values.every((value) => constant(value) === value);
    const attributes = {
      id: `${id}-value`,
      "aria-label": "Value",
      placeholder: "value…",
      oninput: onEntered(choose("value")),
    };
    parts.push(choice({ words: values, free }, now.value, choose("value"), attributes));
  }
  const { text: condition, lack } = conditionOf(now);
  const add = button("Add condition", () => {
    chosen.delete(id);
    use(joined(text, now.joint, condition ?? ""));
  });
  add.disabled = !condition;
  return html("div", { class: "composer" }, ...parts, add, html("small", {}, lack ?? ""));
}
