// The bar on top, and the notices around the canvas.

import { addStep, arrange, fitAll, goTo } from "./actions";
import { describeProblem } from "./client";
import { byId, counted, onClick, setText, toast } from "./dom";
import { showPlace } from "./source";
import { change, currentStep, on, store } from "./store";
import { canvas, zoom } from "./viewport";

function showState(): void {
  const { file, text, unsaved, canUndo, canRedo, problem, model } = store.state;
  const name = file.replace(/^.*\//, "");
  document.title = `${unsaved ? "• " : ""}${name} – notspot`;
  setText(byId("file"), name);
  byId("file").title = file;
  setText(byId("standing"), unsaved ? "unsaved" : "");
  byId("save").classList.toggle("primary", unsaved);
  byId<HTMLButtonElement>("undo").disabled = !canUndo;
  byId<HTMLButtonElement>("redo").disabled = !canRedo;
  // Having no steps yet is how every drawing begins, and needs no alarm.
  const blank =
    model.steps.length === 0 && !/^\s*[^\s#].*->/m.test(text) && !problem?.message.includes("YAML");
  byId("welcome").hidden = !blank;
  byId("problem").hidden = !problem || blank;
  if (problem) setText(byId("problem-text"), describeProblem(problem));
  setText(byId("problem-line"), problem?.line ? `Show line ${problem.line}` : "Show the text");
}

function showStatus(): void {
  const { steps, transitions } = store.state.model;
  const [step, arrow] = [currentStep(), store.selectedArrow];
  let status = `${counted(steps.length, "step")}, ${counted(transitions.length, "transition")}`;
  if (store.connectingFrom !== null)
    status = `Connect ${store.connectingFrom} to ${step}: arrows choose, Enter connects`;
  else if (arrow) status = `${arrow.from} → ${arrow.to}: Enter edits, T next, Delete removes`;
  else if (step !== undefined) status = `${step}: N adds the next step, C connects, Enter edits`;
  setText(byId("status"), status);
}

function listenToFind(): void {
  const find = byId<HTMLInputElement>("find");
  find.addEventListener("focus", () => {
    find.select();
    byId("step-names").replaceChildren(
      ...[...store.stepsByName.keys()].map((name) => new Option(name)),
    );
  });
  find.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    const wanted = find.value.trim();
    const match = store.stepsByName.has(wanted)
      ? wanted
      : [...store.stepsByName.keys()].find((name) =>
          name.toLowerCase().includes(wanted.toLowerCase()),
        );
    if (match === undefined) {
      toast(`No step's name holds “${wanted}”.`);
      return;
    }
    goTo(match);
    canvas.focus();
  });
}

export function startToolbar(): void {
  const buttons: Record<string, () => void> = {
    undo: () => change("undo", {}),
    redo: () => change("redo", {}),
    "add-step": addStep,
    arrange,
    fit: fitAll,
    "zoom-in": () => zoom(1.25),
    "zoom-out": () => zoom(0.8),
    "show-help": () => byId<HTMLDialogElement>("help").showModal(),
    "problem-line": () => showPlace(store.state.problem),
  };
  for (const [id, action] of Object.entries(buttons)) onClick(id, action);
  listenToFind();
  on("model", showState);
  on("marks", showStatus);
}
