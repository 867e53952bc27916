// The scenario's text beside the canvas, with its errors marked.

import { describeProblem } from "./client";
import { button, byId, html, onClick, patch } from "./dom";
import { isShown, showView } from "./pane";
import type { Problem } from "./protocol";
import { change, currentStep, on, store } from "./store";

const area = byId<HTMLTextAreaElement>("source-text");
/** As in panes.css. */
const lineHeight = 18;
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

/** Nothing is selected, so a stray key replaces nothing. */
function putCaret(line: number, column = 1): void {
  const lines = area.value.split("\n");
  const above = lines.slice(0, Math.max(0, line - 1));
  const left = [...(lines[line - 1] ?? "")].slice(0, Math.max(0, column - 1)).join("");
  const place = above.reduce((sum, { length }) => sum + length + 1, left.length);
  area.setSelectionRange(place, place);
  area.scrollTop = line * lineHeight - area.clientHeight / 2;
}

export function showPlace(problem: Problem | undefined): void {
  showView("source");
  area.focus();
  if (problem?.file === store.state.file) putCaret(problem.line, problem.column);
}

function selectedLine(): number {
  return store.stepsByName.get(currentStep() ?? "")?.line ?? 0;
}

function lineMark(line: number, kind: string): HTMLElement[] {
  const style = `top: ${(line - 1) * lineHeight}px`;
  return line > 0 ? [html("div", { class: `line-mark ${kind}`, style, "data-line": line })] : [];
}

function showMarks(): void {
  if (!isShown("source")) return;
  const { problem, warnings, file } = store.state;
  const all = [...(problem ? [problem] : []), ...warnings].map((one) => ({
    one,
    line: one.file === file ? one.line : 0,
    kind: one === problem ? "fail" : "inconc",
  }));
  patch(byId("source-marks"), [
    ...lineMark(selectedLine(), "none"),
    ...all.flatMap(({ line, kind }) => lineMark(line, kind)),
  ]);
  patch(
    byId("source-problems"),
    all.map(({ one, line, kind }) =>
      button(`${line > 0 ? `Line ${line}: ` : ""}${describeProblem(one)}`, () => showPlace(one), {
        class: `finding ${kind}`,
      }),
    ),
  );
}

export function startSource(): void {
  onClick("toggle-source", () => isShown("source") && area.focus());
  area.addEventListener("input", () => {
    clearTimeout(timer);
    timer = window.setTimeout(sendSource, 600);
  });
  area.addEventListener("blur", sendSource);
  area.addEventListener("scroll", () => {
    byId("source-marks").style.translate = `0 ${-area.scrollTop}px`;
  });
  area.addEventListener("keydown", (event) => {
    // Escape gives up only a text that the server has refused.
    if (event.key === "Escape" && sending === 0 && base !== store.state.text) showSource();
  });
  on("model", () => {
    if (sending === 0 && !hasUnsentSource()) showSource();
  });
  on("marks", showMarks);
  on("pane", () => {
    if (isShown("source")) putCaret(selectedLine());
    showMarks();
  });
}
