// Completes the paths, sub-rules and values in a rule as it is typed.

import { constant, meaningOf } from "./conditions";
import { byId, html } from "./dom";
import { Place } from "./place";
import { planning } from "./plan";

const mostOffered = 8;
const keywords = ["and", "or", "not", "count(", "min(", "max(", "except"];

let offered: { start: number; words: string[] } = { start: 0, words: [] };
let marked = 0;

function offersFor(typed: string): typeof offered {
  const { paths } = planning.plan;
  const comparison = /([^\s(){}:]+)\s*(?:=|!=|≠)\s*("[^"]*|)$/u.exec(typed);
  const compared = comparison?.[1]?.replace(/\[[^\]]*\]/g, "");
  const values = paths.find(({ path }) => path === compared)?.values ?? [];
  if (comparison && values.length > 0) {
    const begun = comparison[2] ?? "";
    const words = values.map(constant).filter((word) => word.includes(begun.slice(1)));
    return { start: typed.length - begun.length, words };
  }
  const begun = /[^\s(){}:=<>!"]*$/u.exec(typed)?.[0] ?? "";
  const inText = typed.split('"').length % 2 === 0;
  const subRules = Place.root()
    .at("rules")
    .items()
    .map((rule) => rule.at("define").text);
  const words = [
    ...keywords,
    ...subRules.filter(Boolean).map((name) => `$${name}`),
    ...paths.map(({ path }) => (begun.includes("[") ? path.replace("log/", "log[last]/") : path)),
  ];
  const fitting = [
    ...words.filter((word) => word.startsWith(begun)),
    ...words.filter((word) => word.includes(`/${begun}`)),
  ];
  const done = begun === "" || inText || words.includes(begun);
  return { start: typed.length - begun.length, words: done ? [] : [...new Set(fitting)] };
}

function take(area: HTMLTextAreaElement, word: string): void {
  area.setSelectionRange(offered.start, area.selectionEnd);
  // Unlike setRangeText, this counts as typing, so the field reports a change when it is left.
  document.execCommand("insertText", false, word);
}

function show(area: HTMLTextAreaElement): void {
  const list = byId("completions");
  const { left, bottom, width } = area.getBoundingClientRect();
  Object.assign(list.style, { left: `${left}px`, top: `${bottom}px`, width: `${width}px` });
  list.hidden = offered.words.length === 0;
  const first = Math.max(0, marked - mostOffered + 1);
  list.replaceChildren(
    ...offered.words.slice(first, first + mostOffered).map((word, i) => {
      const onmousedown = (event: Event) => {
        event.preventDefault();
        take(area, word);
      };
      const attributes = {
        role: "option",
        "aria-selected": String(first + i === marked),
        onmousedown,
      };
      return html("li", attributes, word, html("small", {}, meaningOf(word)));
    }),
  );
}

export function offerCompletions(area: HTMLTextAreaElement): void {
  offered = offersFor(area.value.slice(0, area.selectionStart));
  marked = 0;
  show(area);
}

export function closeCompletions(): void {
  offered = { start: 0, words: [] };
  byId("completions").hidden = true;
}

/** Returns whether the key was for the list. */
export function steerCompletions(area: HTMLTextAreaElement, key: string): boolean {
  const word = offered.words[marked];
  if (word === undefined) return false;
  const step = { ArrowDown: 1, ArrowUp: offered.words.length - 1 }[key];
  if (step !== undefined) {
    marked = (marked + step) % offered.words.length;
    show(area);
  } else if (key === "Enter" || key === "Tab") take(area, word);
  else closeCompletions();
  return step !== undefined || ["Enter", "Tab", "Escape"].includes(key);
}
