// The scenario's text beside the canvas, for the keys that have no field.

import { byId, onClick } from "./dom";
import { change, on, store } from "./store";
import { canvas } from "./viewport";

const area = byId<HTMLTextAreaElement>("source-text");
/** The text that the server will have when it hears of what was typed. */
let base = "";
let sending = 0;
let timer = 0;

export function hasUnsentSource(): boolean {
  return area.value !== base;
}

export async function sendSource(): Promise<void> {
  clearTimeout(timer);
  if (!hasUnsentSource()) return;
  const request = { text: area.value, base };
  base = request.text;
  sending++;
  if (!(await change("source", request))) base = request.base;
  sending--;
}

function showSource(): void {
  base = store.state.text;
  if (area.value !== base) area.value = base;
}

function setOpen(open: boolean): void {
  byId("source").hidden = !open;
  byId("toggle-source").setAttribute("aria-pressed", String(open));
}

export function showLine(line: number): void {
  setOpen(true);
  const lines = area.value.split("\n");
  const start = lines
    .slice(0, Math.max(0, line - 1))
    .reduce((sum, { length }) => sum + length + 1, 0);
  area.focus();
  area.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  area.scrollTop = (area.scrollHeight * line) / lines.length - area.clientHeight / 2;
}

export function toggleSource(): void {
  if (byId("source").hidden) {
    showLine(store.stepsByName.get([...store.selectedSteps][0] ?? "")?.line ?? 0);
  } else {
    setOpen(false);
    canvas.focus();
  }
}

export function startSource(): void {
  onClick("toggle-source", toggleSource);
  area.addEventListener("input", () => {
    clearTimeout(timer);
    timer = window.setTimeout(sendSource, 600);
  });
  area.addEventListener("blur", sendSource);
  area.addEventListener("keydown", (event) => {
    // Escape gives up only a text that the server has refused.
    if (event.key === "Escape" && sending === 0 && base !== store.state.text) showSource();
  });
  on("model", () => {
    if (sending === 0 && !hasUnsentSource()) showSource();
  });
}
