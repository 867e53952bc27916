// A key of the scenario, with its value now and the edits that change it.

import type { KeyEdit, Problem, Turn, Value } from "./protocol";
import { store } from "./store";

export const emptyMap: Value = { entries: [] };

export function entriesOf(value: Value | undefined): [string, Value][] {
  return value && typeof value === "object" && !Array.isArray(value) ? value.entries : [];
}

export class Place {
  static root(): Place {
    return new Place([], store.state.settings, 0, 0);
  }

  /** `kept` keys of the way stay when this goes, and `keptBelow` when something under it does. */
  private constructor(
    readonly way: Turn[],
    readonly value: Value | undefined,
    private readonly kept: number,
    private readonly keptBelow: number,
  ) {}

  get path(): (string | number)[] {
    return this.way.map(({ key }) => key);
  }

  /** For elements. */
  get id(): string {
    return `key-${this.path.map(encodeURIComponent).join("/")}`;
  }

  get text(): string {
    return typeof this.value === "string" ? this.value : "";
  }

  /** A key of the format, which goes when nothing is left under it. */
  at(key: string, shorthand?: string): Place {
    const bare = key === shorthand && typeof this.value === "string";
    const value = bare ? this.value : entriesOf(this.value).find(([name]) => name === key)?.[1];
    return new Place([...this.way, { key, shorthand }], value, this.keptBelow, this.keptBelow);
  }

  /** A key that the user named, which stays. */
  named(key: string): Place {
    const { way, value } = this.at(key);
    return new Place(way, value, this.keptBelow, way.length);
  }

  /** A lone value is a list of one. */
  items(): Place[] {
    if (!Array.isArray(this.value)) return this.value ? [this] : [];
    return this.value.map(
      (value, key) => new Place([...this.way, { key }], value, this.keptBelow, this.way.length + 1),
    );
  }

  /** Whether the problem is about this key, or one under it. */
  holds({ path }: Problem): boolean {
    return this.path.every((key, depth) => path?.[depth] === key);
  }

  setting(value: Value): KeyEdit {
    return value === "" ? this.removal() : { kind: "set-key", way: this.way, value };
  }

  removal(): KeyEdit {
    return { kind: "remove-key", way: this.way, kept: this.kept };
  }

  addition(value: Value, name?: string): KeyEdit {
    if (name === undefined) return { kind: "add-item", way: this.way, value };
    return { kind: "add-entry", way: this.way, name, value };
  }
}
