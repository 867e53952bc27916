// The rule builder: a card for each item of `rules`, with the trials that it finds eligible.

import { closeCompletions, offerCompletions, steerCompletions } from "./completion";
import { composer, notRunYet } from "./conditions";
import { button, byId, counted, html, onEntered, patch } from "./dom";
import { choice, finding, fold, row } from "./form";
import { isShown } from "./pane";
import { entriesOf, Place } from "./place";
import { askForPlan, planning, planSection } from "./plan";
import type { KeyEdit, Listed, Problem, RuleStanding } from "./protocol";
import { definition, type Schema, schemaAt, shapeOf } from "./schema";
import { edit, findingsOf, on } from "./store";
import { canvas } from "./viewport";

/** By the key that holds the condition. */
const kinds: Record<string, { title: string; nameKey: string }> = {
  as: { title: "Sub-rule", nameKey: "define" },
  "stop-when": { title: "Stop when", nameKey: "name" },
  "stop when": { title: "Stop when", nameKey: "name" },
  select: { title: "Run a trial if", nameKey: "name" },
};

function names({ count, names }: Listed): string {
  return names.join(", ") + (count > names.length ? ` and ${count - names.length} more` : "");
}

function standing(rule: RuleStanding, id: string, withName: boolean): HTMLElement {
  const { eligible, conditions, retired, stops, pick } = rule;
  const share = `${eligible.count} of ${counted(planning.plan.trials ?? 0, "trial")} eligible`;
  const effect = stops ? (eligible.count > 0 ? "Holds now" : "Does not hold now") : share;
  const title = `${withName ? `${rule.name}: ` : ""}${effect}${retired ? ", but it is used up" : ""}`;
  const [toggle, open] = fold(`${id}-${rule.name}`, title, !withName && !stops);
  const line = (head: string, rest: string) => html("li", {}, html("b", {}, head), rest);
  const lines = [
    ...(eligible.count > 0 ? [line("Eligible: ", names(eligible))] : []),
    ...conditions.map(({ text, left, drops }) =>
      line(text, ` leaves ${left}${drops.count > 0 ? `, and rules out ${names(drops)}` : ""}`),
    ),
    ...(pick ? [line("Of those, ", pick)] : []),
  ];
  return html(
    "div",
    { class: "standing" },
    toggle,
    html("ul", { class: "reasons" }, ...(open ? lines : [])),
  );
}

function standingsOf(item: number | null, id: string, withName: boolean): HTMLElement[] {
  const own = planning.plan.rules?.filter((rule) => rule.item === item) ?? [];
  return own.map((rule) => standing(rule, id, withName));
}

function conditionField(place: Place, label: string): HTMLElement {
  const areaOf = (event: Event) => event.currentTarget as HTMLTextAreaElement;
  const setting = (value: string) => ({ kind: "set-key", way: place.way, value }) as const;
  return html("textarea", {
    id: place.id,
    class: "condition",
    rows: 2,
    spellcheck: "false",
    "aria-label": label,
    "data-value": place.text.trim(),
    onchange: onEntered((text) => edit(setting(text))),
    oninput(event) {
      offerCompletions(areaOf(event));
      planning.typed = [setting(areaOf(event).value.trim())];
      askForPlan();
    },
    onkeydown(event) {
      const { key, isComposing } = event as KeyboardEvent;
      if (isComposing) return;
      const steered = steerCompletions(areaOf(event), key);
      if (!steered && key !== "Enter") return;
      event.preventDefault();
      event.stopPropagation();
      if (!steered) canvas.focus();
    },
    onblur() {
      closeCompletions();
      planning.typed = [];
    },
  });
}

/** Its values are those of `vary`, and some more. */
function deriveRow(place: Place, about: Schema, problems: Problem[]): HTMLElement {
  const change: Schema = { properties: schemaAt("vary").properties };
  const form = Array.isArray(place.value) ? { items: change } : { ...change, enum: ["simpler"] };
  return row("derive", { ...form, description: about.description }, place, problems);
}

function optionRows(rule: Place, problems: Problem[]): HTMLElement[] {
  const { keys = {} } = shapeOf(shapeOf(schemaAt("rules")).item ?? {});
  const shown = ["pick", "max-uses", ...(rule.at("derive").value ? ["take"] : [])];
  const rows = shown.map((key) => row(key, keys[key] ?? {}, rule.at(key), problems));
  rows.splice(2, 0, deriveRow(rule.at("derive"), keys.derive ?? {}, problems));
  return rows;
}

/** The edits by which the rules follow a sub-rule's new name. */
function usesRenamed(before: string, now: string): KeyEdit[] {
  const textOrName = /"[^"]*"|\$[^\s(){}:=<>!"]+/g;
  const conditions = Place.root()
    .at("rules")
    .items()
    .flatMap((rule) => Object.keys(kinds).map((key) => rule.at(key)));
  return conditions.flatMap((place) => {
    const text = place.text.replace(textOrName, (word) =>
      word === `$${before}` ? `$${now}` : word,
    );
    return text === place.text || !now ? [] : [place.setting(text.trim())];
  });
}

function ruleBody(
  rule: Place,
  position: number,
  problems: Problem[],
): [HTMLElement[], HTMLElement[]] {
  const number = position + 1;
  if (typeof rule.value === "string")
    return [[html("b", {}, `Pack ${rule.text}`)], standingsOf(position, rule.id, true)];
  const key = Object.keys(kinds).find((one) => rule.at(one).value !== undefined) ?? "select";
  const { title, nameKey } = kinds[key] ?? { title: "", nameKey: "" };
  const [name, condition] = [rule.at(nameKey), rule.at(key)];
  const nameField = choice(
    { words: [], free: true },
    name.text,
    (text) => edit(name.setting(text), ...(key === "as" ? usesRenamed(name.text, text) : [])),
    {
      id: name.id,
      placeholder: `rule ${number}`,
      "aria-label": `Name of rule ${number}`,
    },
  );
  const options = ["pick", "max-uses", "derive", "take"];
  const isSet = entriesOf(rule.value).some(([one]) => options.includes(one));
  const [toggle, open] = fold(`options-${rule.id}`, "Which one, how often, and how changed", isSet);
  const strays = entriesOf(rule.value).filter(
    ([one]) => ![key, nameKey, ...(key === "select" ? options : [])].includes(one),
  );
  return [
    [html("b", {}, title), nameField],
    [
      conditionField(condition, `Condition of rule ${number}`),
      ...problems.map((one) => finding(one, one.severity ?? "fail")),
      composer(`compose-${position}`, condition.text.trim(), (text) =>
        edit(condition.setting(text)),
      ),
      ...standingsOf(position, rule.id, false),
      ...(key === "select" ? [toggle, ...(open ? optionRows(rule, []) : [])] : []),
      ...strays.map(([one]) => row(one, {}, rule.named(one), [], true)),
    ],
  ];
}

function card(list: Place, rule: Place, position: number, problems: Problem[]): HTMLElement {
  const number = position + 1;
  const move = (sign: string, way: string, second: number) => {
    const swap = async () => {
      await edit({ kind: "swap-items", way: list.way, first: position, second });
      document.getElementById(`move-${way}-${second}`)?.focus();
    };
    const made = button(sign, swap, {
      id: `move-${way}-${position}`,
      class: "quiet",
      "aria-label": `Move rule ${number} ${way}`,
    });
    made.disabled = second < 0 || second >= list.items().length;
    return made;
  };
  const remove = button("✕", () => edit(rule.removal()), {
    class: "quiet",
    "aria-label": `Remove rule ${number}`,
  });
  const [head, body] = ruleBody(rule, position, problems);
  const ofPack = typeof rule.value === "string" ? problems : [];
  return html(
    "div",
    { id: `rule-${number}`, class: "rule" },
    html(
      "div",
      { class: "rule-head" },
      ...head,
      move("↑", "up", position - 1),
      move("↓", "down", position + 1),
      remove,
    ),
    ...ofPack.map((one) => finding(one, one.severity ?? "fail")),
    ...body,
  );
}

function adders(list: Place): HTMLElement {
  const add = (label: string, ...entries: [string, string][]) =>
    button(label, () => edit(list.addition({ entries })), { id: `add-${entries[0]?.[0]}` });
  const packs = { words: shapeOf(definition("pack")).words, free: false };
  return html(
    "div",
    { id: "rule-adders", class: "row" },
    add("Add rule", ["select", notRunYet]),
    add("Add stop", ["stop-when", 'count({log/verdict = "fail"}:log) >= 1']),
    add("Add sub-rule", ["define", `part-${list.items().length + 1}`], ["as", notRunYet]),
    choice(packs, "", (pack) => pack && edit(list.addition(pack)), {
      id: "add-pack",
      placeholder: "Add pack…",
      "aria-label": "Add pack",
    }),
  );
}

function showRules(): void {
  if (!isShown("rules")) return;
  const list = Place.root().at("rules");
  const rules = list.items();
  const problems = findingsOf(planning.plan);
  const stray = problems.filter((one) => !rules.some((rule) => rule.holds(one)));
  const byDefault = standingsOf(null, "default", true);
  const intro =
    "The first rule that has an eligible trial picks what runs next. When none has, the campaign ends.";
  patch(byId("rules"), [
    html(
      "section",
      { id: "rule-list" },
      html("h2", {}, "Rules"),
      html("p", { class: "note" }, intro),
      ...stray.map((one) => finding(one, one.severity ?? "fail")),
      ...rules.map((rule, i) =>
        card(
          list,
          rule,
          i,
          problems.filter((one) => rule.holds(one)),
        ),
      ),
      adders(list),
      byDefault.length > 0
        ? html(
            "div",
            { id: "rule-default", class: "rule" },
            html("b", {}, "Until a rule picks, the default pack does"),
            ...byDefault,
          )
        : "",
    ),
    planSection(),
  ]);
}

export function startRules(): void {
  for (const topic of ["model", "pane", "forms"] as const) on(topic, showRules);
}
