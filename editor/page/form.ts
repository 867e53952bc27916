// Fields for any key of the scenario, made from its schema.

import { describeProblem } from "./client";
import { type Attributes, button, html, onEntered } from "./dom";
import { emptyMap, entriesOf, type Place } from "./place";
import type { Problem } from "./protocol";
import { type Schema, type Shape, shapeOf } from "./schema";
import { announce, edit } from "./store";
import { suggestedKeys, suggestedValues } from "./suggestions";

/** Where the user has opened or closed a key. Otherwise those that are set are open. */
const opened = new Map<string, boolean>();

export function fold(id: string, label: string, usually: boolean): [HTMLElement, boolean] {
  const open = opened.get(id) ?? usually;
  const toggle = () => {
    opened.set(id, !open);
    announce("forms");
  };
  const attributes = { id: `fold-${id}`, class: "fold", "aria-expanded": String(open) };
  return [button(label, toggle, attributes), open];
}

export function finding(problem: Problem, kind: "fail" | "inconc"): HTMLElement {
  return html("p", { class: `finding ${kind}`, role: "alert" }, describeProblem(problem));
}

/** A menu where the words are all that it takes, and otherwise a field that suggests them. */
export function choice(
  { words, free }: Pick<Shape, "words" | "free">,
  value: string,
  use: (value: string) => void,
  attributes: Attributes & { id: string },
): HTMLElement {
  const common = { ...attributes, "data-value": value, onchange: onEntered(use) };
  if (!free) {
    const options = [...new Set([...words, value])].filter(Boolean).map((word) => new Option(word));
    return html("select", common, new Option(String(attributes.placeholder ?? ""), ""), ...options);
  }
  const list = `words-${attributes.id}`;
  return html(
    "span",
    { class: "entry" },
    html("input", { ...common, list, autocomplete: "off", spellcheck: "false" }),
    html("datalist", { id: list }, ...words.map((word) => new Option(word))),
  );
}

function wordsFor(shape: Shape, place: Place): Pick<Shape, "words" | "free"> {
  const suggested = shape.free ? suggestedValues(place) : [];
  return { words: [...new Set([...shape.words, ...suggested])], free: shape.free };
}

function shorthandOf({ keys }: Shape): string | undefined {
  return Object.keys(keys ?? {}).find((key) => keys?.[key]?.["x-shorthand"]);
}

function takesText({ free, words }: Shape): boolean {
  return free || words.length > 0;
}

function field(shape: Shape, place: Place, name: string): HTMLElement {
  const attributes = { id: place.id, "aria-label": name };
  if (shape.numbers) {
    const set = (text: string) => edit(place.setting(text ? text.split(/[\s,]+/) : ""));
    const numbers = Array.isArray(place.value) ? place.value.join(", ") : place.text;
    return choice({ words: [], free: true }, numbers, set, { ...attributes, placeholder: "x, y" });
  }
  const shorthand = shorthandOf(shape);
  const target = shorthand && entriesOf(place.value).length > 0 ? place.at(shorthand) : place;
  const spelledOut = entriesOf(target.value).length > 0;
  const set = (text: string) => (text || !spelledOut) && edit(target.setting(text));
  const placeholder = spelledOut ? "as below" : "";
  return choice(wordsFor(shape, place), target.text, set, { ...attributes, placeholder });
}

function adder(place: Place, name: string, shape: Shape): HTMLElement {
  const id = `add-${place.id}`;
  const attributes = { id, "aria-label": `Add to ${name}`, placeholder: "Add…" };
  if (shape.item) {
    const item = shapeOf(shape.item);
    if (!takesText(item)) return button("Add", () => edit(place.addition(emptyMap)), attributes);
    // Only free text, such as a command's word, can hold a comma.
    const parts = (text: string) => (item.words.length > 0 ? text.split(/,\s+/) : [text]);
    const add = (text: string) => text && edit(...parts(text).map((part) => place.addition(part)));
    return choice(wordsFor(item, place), "", add, attributes);
  }
  const value = takesText(shapeOf(shape.named ?? {})) ? null : emptyMap;
  const add = (key: string) => {
    opened.set(place.named(key).id, true);
    if (key) edit(place.addition(value, key));
  };
  const names = { words: suggestedKeys(place), free: true };
  return choice(names, "", add, { ...attributes, placeholder: "Add a name…" });
}

/** Rows for the keys of a map, and for any that it should not have. */
function keyRows(shape: Shape, place: Place, problems: Problem[]): HTMLElement[] {
  const shorthand = shorthandOf(shape);
  const known = Object.entries(shape.keys ?? {}).filter(([key]) => key !== shorthand);
  const others = entriesOf(place.value).filter(([key]) => !Object.hasOwn(shape.keys ?? {}, key));
  return [
    ...known.map(([key, schema]) => row(key, schema, place.at(key, shorthand), problems)),
    ...others.map(([key]) => row(key, shape.named ?? {}, place.named(key), problems, true)),
  ];
}

/** A value of another kind than the schema's is still shown, so that it can be mended. */
function shapeFor(schema: Schema, place: Place): Shape {
  const shape = shapeOf(schema);
  if (Array.isArray(place.value) && !shape.numbers) shape.item ??= {};
  if (entriesOf(place.value).length > 0 && !shape.keys && !shape.item) shape.named ??= {};
  return shape;
}

export function row(
  name: string,
  schema: Schema,
  place: Place,
  problems: Problem[],
  removable = false,
): HTMLElement {
  const shape = shapeFor(schema, place);
  const own = problems.filter((problem) => place.holds(problem));
  const grows = shape.item ?? (shape.keys ? undefined : shape.named);
  const folds = !grows && shape.keys !== undefined;
  const usually = entriesOf(place.value).length > 0 && !removable;
  const [toggle, open] = fold(place.id, name, usually || own.length > 0);

  const inner = shape.item
    ? place.items().map((item, i) => row(`${i + 1}`, shape.item ?? {}, item, own, true))
    : folds && !open
      ? []
      : keyRows(shape, place, own);
  const control =
    shape.item || (grows && !takesText(shape))
      ? adder(place, name, shape)
      : takesText(shape) || shape.numbers
        ? field(shape, place, name)
        : html("span");
  const remove = button("✕", () => edit(place.removal()), {
    class: "quiet",
    "aria-label": `Remove ${place.path.map((key) => (typeof key === "number" ? key + 1 : key)).join(" ")}`,
  });
  const shownBelow = (problem: Problem) =>
    inner.length > 0 &&
    (problem.path?.length ?? 0) > place.path.length &&
    problem.path?.[place.path.length] !== shorthandOf(shape);
  const lone = shape.item && place.value && !Array.isArray(place.value);
  return html(
    "div",
    { id: `row-${place.id}`, class: place.value === undefined ? "key" : "key set" },
    html(
      "div",
      { class: "key-line" },
      folds ? toggle : html("span", { class: "key-name" }, name),
      control,
      removable ? remove : "",
    ),
    html("small", {}, schema.description ?? ""),
    ...own
      .filter((one) => !lone && !shownBelow(one))
      .map((one) => finding(one, one.severity ?? "fail")),
    html("div", { class: "key-inner" }, ...inner),
  );
}
