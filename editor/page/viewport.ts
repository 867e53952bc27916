// Pan and zoom. The drawing moves as one layer, so a frame's cost does not grow with its steps.

import { byId, setText } from "./dom";
import type { Box } from "./geometry";
import type { Point } from "./protocol";

export const canvas = byId("canvas");
const world = byId("world");
const view = { x: 0, y: 0, scale: 1 };
let restTimer = 0;

function show(): void {
  world.style.transform = `translate(${view.x}px, ${view.y}px) scale(${view.scale})`;
  world.style.willChange = "transform";
  // At rest it is drawn again, sharp, and without the text that has become too small to read.
  clearTimeout(restTimer);
  restTimer = window.setTimeout(() => {
    world.style.willChange = "";
    // Any change of text would have the whole page laid out and painted in each frame.
    setText(byId("zoom-level"), `${Math.round(view.scale * 100)}%`);
    const far = view.scale < 0.3;
    world.classList.toggle("far", far);
    world.style.setProperty("--pixel", far ? `${2 ** Math.round(-Math.log2(view.scale))}px` : "");
  }, 250);
}

export function toWorld(event: { clientX: number; clientY: number }): Point {
  const { left, top } = canvas.getBoundingClientRect();
  return {
    x: (event.clientX - left - view.x) / view.scale,
    y: (event.clientY - top - view.y) / view.scale,
  };
}

export function toCanvas({ x, y }: Point): Point {
  return { x: x * view.scale + view.x, y: y * view.scale + view.y };
}

export function centre(): Point {
  const { left, top, width, height } = canvas.getBoundingClientRect();
  return toWorld({ clientX: left + width / 2, clientY: top + height / 2 });
}

export function pan(dx: number, dy: number): void {
  view.x += dx;
  view.y += dy;
  show();
}

/** `fixed` stays where it is on the screen. */
export function zoom(factor: number, fixed: Point = centre()): void {
  const before = view.scale;
  view.scale = Math.min(3, Math.max(0.02, before * factor));
  pan(fixed.x * (before - view.scale), fixed.y * (before - view.scale));
}

export function fit(boxes: Box[]): void {
  if (boxes.length === 0) return;
  const left = Math.min(...boxes.map((box) => box.x - box.width / 2));
  const right = Math.max(...boxes.map((box) => box.x + box.width / 2));
  const top = Math.min(...boxes.map((box) => box.y - box.height / 2));
  const bottom = Math.max(...boxes.map((box) => box.y + box.height / 2));
  const { clientWidth: width, clientHeight: height } = canvas;
  const fitting = Math.min((width - 100) / (right - left), (height - 70) / (bottom - top));
  view.scale = Math.max(0.02, Math.min(1.1, fitting));
  view.x = (width - (left + right) * view.scale) / 2;
  view.y = (height - (top + bottom) * view.scale) / 2;
  show();
}

export function isInView({ x, y, width, height }: Box): boolean {
  const from = toCanvas({ x: x - width / 2, y: y - height / 2 });
  const to = toCanvas({ x: x + width / 2, y: y + height / 2 });
  return from.x >= 0 && from.y >= 0 && to.x <= canvas.clientWidth && to.y <= canvas.clientHeight;
}

/** Makes a step there readable. Where it is so already, the view moves no further than it must. */
export function reveal(place: Point): void {
  if (view.scale < 0.45) {
    zoom(0.8 / view.scale, place);
    const { x, y } = toCanvas(place);
    pan(canvas.clientWidth / 2 - x, canvas.clientHeight / 2 - y);
  }
  const { x, y } = toCanvas(place);
  const within = (at: number, size: number, margin: number) =>
    Math.min(Math.max(at, margin), size - margin) - at;
  const [dx, dy] = [within(x, canvas.clientWidth, 110), within(y, canvas.clientHeight, 60)];
  if (dx !== 0 || dy !== 0) pan(dx, dy);
}

/** A panel that opens, or a smaller window, must not push what is in view out of it. */
export function followResizes(): void {
  let size = { width: canvas.clientWidth, height: canvas.clientHeight };
  new ResizeObserver(() => {
    const before = size;
    size = { width: canvas.clientWidth, height: canvas.clientHeight };
    const shown = canvas.getBoundingClientRect();
    const drawn = byId("steps").getBoundingClientRect();
    // The middle of what was in view keeps its share of the canvas.
    const shift = (from: number, to: number, was: number, now: number) =>
      was > 0 ? ((Math.max(from, 0) + Math.min(to, was)) / 2) * (now / was - 1) : 0;
    if (drawn.width === 0) return;
    pan(
      shift(drawn.left - shown.left, drawn.right - shown.left, before.width, size.width),
      shift(drawn.top - shown.top, drawn.bottom - shown.top, before.height, size.height),
    );
  }).observe(canvas);
}
