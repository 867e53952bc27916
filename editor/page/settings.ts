// The forms for the keys that are not in the drawing.

import { byId, html, patch } from "./dom";
import { fold, row } from "./form";
import { isShown } from "./pane";
import { Place } from "./place";
import { schemaAt, shapeOf } from "./schema";
import { findingsOf, on, store } from "./store";

const sections: Record<string, string[][]> = {
  Defects: [["app", "faults"]],
  "Devices and links": [["devices"]],
  "Kinds of outage": [["vary"], ["outages"], ["burst"], ["recover"]],
  "Limits of checks": [["expect"], ["checks"]],
  "Variables for guards": [["process", "variables"]],
  "Radios and the site": [["radio"], ["stations"], ["obstacles"], ["origin"]],
  Properties: [["properties"], ["log-events"]],
};
/** The drawing, the slider and the rules have these. */
const elsewhere = ["notspot", "process", "threshold", "rules"];

function keysUnder(...path: string[]): string[] {
  return Object.keys(shapeOf(schemaAt(...path)).keys ?? {});
}

function allSections(): Record<string, string[][]> {
  const listed = Object.values(sections).flat();
  const taken = new Set([...elsewhere, ...listed.map((path) => path.join(".")), "app"]);
  const rest = (...above: string[]) =>
    keysUnder(...above)
      .map((key) => [...above, key])
      .filter((path) => !taken.has(path.join(".")));
  return { ...sections, "Built-in software": rest("app"), "Everything else": rest() };
}

/** A section that is one map shows its keys, and not a key that holds them. */
function rowsOf(paths: string[][]): string[][] {
  const [first = [], ...rest] = paths;
  const inner = ["vary", "expect", "radio"].includes(first.join()) ? keysUnder(...first) : [];
  const own = inner.filter((key) => !rest.some(([other]) => other === key));
  return own.length > 0 ? [...own.map((key) => [...first, key]), ...rest] : paths;
}

function section([title, paths]: [string, string[][]], position: number): HTMLElement {
  const problems = findingsOf(store.state);
  const placeAt = (path: string[]) => path.reduce((place, key) => place.at(key), Place.root());
  const troubled = paths.some((path) => problems.some((one) => placeAt(path).holds(one)));
  const [toggle, open] = fold(`section-${position}`, title, position === 0 || troubled);
  const rows = (open ? rowsOf(paths) : []).map((path) =>
    row(path.at(-1) ?? "", schemaAt(...path), placeAt(path), problems),
  );
  return html("section", { id: `section-${position}` }, html("h2", {}, toggle), ...rows);
}

function showSettings(): void {
  if (isShown("settings")) patch(byId("settings"), Object.entries(allSections()).map(section));
}

export function startSettings(): void {
  for (const topic of ["model", "pane", "forms"] as const) on(topic, showSettings);
}
