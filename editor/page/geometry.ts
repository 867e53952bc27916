// The shapes of steps and transitions.

import type { Point } from "./protocol";

/** By its centre. */
export interface Box extends Point {
  width: number;
  height: number;
}

export interface Route {
  line: string;
  head: string;
  /** From 0 at its beginning to 1 at its end. */
  at(share: number): Point;
}

export const stepHeight = 44;
const nameFont = '600 13px system-ui, "Segoe UI", Helvetica, Arial, sans-serif';
const widestName = 190;
const ruler = document.createElement("canvas").getContext("2d");
const fitted = new Map<string, { text: string; width: number }>();

/** The name as it is shown, and the width of its step. */
export function fitName(name: string): { text: string; width: number } {
  const known = fitted.get(name);
  if (known) return known;
  if (ruler) ruler.font = nameFont;
  const measure = (text: string) => ruler?.measureText(text).width ?? text.length * 8;
  const letters = [...name].slice(0, 80);
  let text = letters.join("");
  while (measure(text) > widestName) {
    letters.pop();
    text = `${letters.join("")}…`;
  }
  const made = { text, width: Math.max(104, Math.ceil(measure(text) / 2) * 2 + 28) };
  fitted.set(name, made);
  return made;
}

export function labelWidth(text: string): number {
  if (ruler && text) ruler.font = nameFont.replace("600 13px", "10.5px");
  return text ? (ruler?.measureText(text).width ?? text.length * 6) : 0;
}

export function covers(box: Box, point: Point, margin = 0): boolean {
  return (
    Math.abs(point.x - box.x) <= box.width / 2 + margin &&
    Math.abs(point.y - box.y) <= box.height / 2 + margin
  );
}

export function snapped({ x, y }: Point): Point {
  return { x: Math.round(x / 10) * 10, y: Math.round(y / 10) * 10 };
}

/** Finds the box under a point without looking at them all. */
export class Obstacles {
  private static readonly cell = 160;
  private static readonly margin = 8;
  private readonly cells = new Map<number, Box[]>();

  constructor(boxes: Iterable<Box>) {
    for (const box of boxes) this.add(box);
  }

  add(box: Box): void {
    for (const key of Obstacles.keysOf(box))
      this.cells.set(key, [...(this.cells.get(key) ?? []), box]);
  }

  meets(box: Box): boolean {
    const grown = (other: Box) => ({
      ...other,
      width: other.width + box.width,
      height: other.height + box.height,
    });
    return Obstacles.keysOf(box).some((key) =>
      this.cells.get(key)?.some((other) => covers(grown(other), box)),
    );
  }

  at(point: Point): Box | undefined {
    return this.cells
      .get(Obstacles.keyOf(point))
      ?.find((box) => covers(box, point, Obstacles.margin));
  }

  private static keysOf(box: Box): number[] {
    const { cell, margin } = Obstacles;
    const across = box.width / 2 + margin;
    const down = box.height / 2 + margin;
    const keys: number[] = [];
    for (let x = box.x - across; x < box.x + across + cell; x += cell)
      for (let y = box.y - down; y < box.y + down + cell; y += cell)
        keys.push(Obstacles.keyOf({ x, y }));
    return keys;
  }

  private static keyOf({ x, y }: Point): number {
    return Math.floor(x / Obstacles.cell) * 100_003 + Math.floor(y / Obstacles.cell);
  }
}

function pair({ x, y }: Point): string {
  return `${x.toFixed(1)} ${y.toFixed(1)}`;
}

function between(a: Point, b: Point, share: number): Point {
  return { x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share };
}

function onCurve(from: Point, control: Point, to: Point, share: number): Point {
  return between(between(from, control, share), between(control, to, share), share);
}

/** The control point of a curve that passes `bend` to the side of the straight line. */
function controlPoint(from: Point, to: Point, bend: number): Point {
  const scale = (2 * bend) / (Math.hypot(to.x - from.x, to.y - from.y) || 1);
  const middle = between(from, to, 0.5);
  return { x: middle.x + (to.y - from.y) * scale, y: middle.y - (to.x - from.x) * scale };
}

function rim(box: Box, towards: Point): Point {
  const across = Math.abs(towards.x - box.x) / (box.width / 2 + 2);
  const down = Math.abs(towards.y - box.y) / (box.height / 2 + 2);
  return between(box, towards, 1 / Math.max(across, down, 1));
}

function arrowHead(tip: Point, from: Point): string {
  const angle = Math.atan2(from.y - tip.y, from.x - tip.x);
  const corner = (turn: number) =>
    pair({ x: tip.x + 10 * Math.cos(angle + turn), y: tip.y + 10 * Math.sin(angle + turn) });
  return `M${pair(tip)}L${corner(0.4)}L${corner(-0.4)}Z`;
}

/** The gentlest bend that runs through the fewest other steps, and is not `taken`. */
export function chooseBend(from: Box, to: Box, obstacles: Obstacles, taken: number[]): number {
  const samples = Math.min(40, Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / 20));
  let best = { bend: 30 * taken.length, hits: Infinity };
  for (const bend of [0, 26, -26, 55, -55, 85, -85, 125, -125, 180, -180]) {
    if (taken.includes(bend)) continue;
    const control = controlPoint(from, to, bend);
    let hits = 0;
    for (let i = 1; i < samples && hits < best.hits; i++) {
      const box = obstacles.at(onCurve(from, control, to, i / samples));
      if (box && box !== from && box !== to) hits++;
    }
    if (hits < best.hits) best = { bend, hits };
    if (hits === 0) break;
  }
  return best.bend;
}

export function curve(from: Box, to: Box, bend: number): Route {
  const control = controlPoint(from, to, bend);
  const start = rim(from, bend === 0 ? to : control);
  const end = rim(to, bend === 0 ? from : control);
  const through = bend === 0 ? between(start, end, 0.5) : control;
  return {
    line: `M${pair(start)}Q${pair(through)} ${pair(end)}`,
    head: arrowHead(end, through),
    at: (share) => onCurve(start, through, end, share),
  };
}

/** Along a route, and to its side. */
export interface LabelPlace {
  share: number;
  aside: number;
}

/** The first near the middle of the route that is free. It is then taken. */
export function placeLabel(
  route: Route,
  width: number,
  obstacles: Obstacles,
): LabelPlace | undefined {
  for (const aside of [0, width / 2 + 4, -width / 2 - 4]) {
    for (const share of [0.5, 0.35, 0.65, 0.2, 0.8]) {
      const { x, y } = route.at(share);
      const box = { x: x + aside, y, width: width + 6, height: 15 };
      if (obstacles.meets(box)) continue;
      obstacles.add(box);
      return { share, aside };
    }
  }
  return undefined;
}

/** `earlier` loops of the same step lie inside this one. */
export function loop(box: Box, earlier: number): Route {
  const x = box.x + box.width / 2 + 2;
  const reach = 46 + 26 * earlier;
  const start = { x, y: box.y - 10 };
  const end = { x, y: box.y + 10 };
  const out = { x: x + reach, y: box.y - reach * 0.7 };
  const back = { x: x + reach, y: box.y + reach * 0.7 };
  return {
    line: `M${pair(start)}C${pair(out)} ${pair(back)} ${pair(end)}`,
    head: arrowHead(end, back),
    at: (share) => ({ x: x + reach * 0.75, y: box.y + (share - 0.5) * 80 }),
  };
}
