// What fields offer besides the schema's own words: the names that this scenario has.

import { entriesOf, Place } from "./place";
import { schemaAt, shapeOf } from "./schema";
import { store } from "./store";

const selectorFields = ["event", "device", "program", "state", "name", "step"];
const otherEvents = ["step", "link-down", "link-up", "told-user", "told-peer", "restart", "memory"];
const picks = ["max tc/crossing/length", "min tc/cost/steps", "max count(tc/crossing)"];
const derivedOutages = ["x2", "x0.5", "halve", "promised"];

export function suggestedKeys({ path }: Place): string[] {
  return path[0] === "properties" && path.length === 3 ? selectorFields : [];
}

export function suggestedValues({ path }: Place): string[] {
  const key = path.filter((turn) => typeof turn === "string").at(-1);
  if (key === "entry" || key === "exit" || key === "step") return [...store.stepsByName.keys()];
  if (key === "device" || key === "restart") return store.state.model.devices;
  if (key === "checks") return entriesOf(Place.root().at("properties").value).map(([name]) => name);
  if (key === "pick") return picks;
  if (key === "outage" && path.includes("derive")) return derivedOutages;
  if (key !== "event") return [];
  const events = [{ enum: otherEvents }, schemaAt("log-events"), schemaAt("vary", "cut-on")];
  return events
    .flatMap((schema) => shapeOf(schema).words)
    .filter((word) => !/^(none|send)$/.test(word));
}
