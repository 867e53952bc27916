// What the scenario's tables of keys say of a value. They reach the page as a JSON Schema.

import { call } from "./client";

export interface Schema {
  description?: string;
  type?: string | string[];
  enum?: (string | boolean)[];
  examples?: string[];
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  items?: Schema;
  minItems?: number;
  anyOf?: Schema[];
  $ref?: string;
  definitions?: Record<string, Schema>;
  /** A bare value in place of the map stands for this key. */
  "x-shorthand"?: boolean;
}

/** All that a value may be, with the schema's alternatives taken together. */
export interface Shape {
  words: string[];
  /** Whether it takes other text than those. */
  free: boolean;
  /** Numbers, such as a position. */
  numbers: boolean;
  keys?: Record<string, Schema>;
  /** Of each value, where the user names the keys. */
  named?: Schema;
  item?: Schema;
}

let root: Schema = {};

export async function loadSchema(): Promise<void> {
  root = JSON.parse((await call("keys", {})).schema);
}

export function definition(name: string): Schema {
  return root.definitions?.[name] ?? {};
}

function gather(schema: Schema, shape: Shape): void {
  const types = [schema.type ?? []].flat();
  if (schema.$ref) gather(definition(schema.$ref.replace(/.*\//, "")), shape);
  for (const alternative of schema.anyOf ?? []) gather(alternative, shape);
  const words = schema.enum?.includes(true) ? ["on", "off"] : (schema.enum ?? schema.examples);
  shape.words.push(...(words ?? []).filter((word) => typeof word === "string"));
  shape.free ||= types.some((type) => ["string", "number", "integer"].includes(type));
  if (schema.properties) shape.keys = { ...schema.properties, ...shape.keys };
  if (typeof schema.additionalProperties === "object") shape.named = schema.additionalProperties;
  if (schema.minItems) shape.numbers = true;
  else if (schema.items) shape.item = schema.items;
}

export function shapeOf(schema: Schema): Shape {
  const shape: Shape = { words: [], free: false, numbers: false };
  gather(schema, shape);
  shape.words = [...new Set(shape.words)];
  shape.free ||= shape.words.length === 0 && !shape.keys && !shape.named && !shape.item;
  return shape;
}

/** Under a key of the scenario, or deeper. */
export function schemaAt(...keys: string[]): Schema {
  return keys.reduce((schema, key) => shapeOf(schema).keys?.[key] ?? {}, root);
}
