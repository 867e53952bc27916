// Saving, and all that the page has to say of the files on disk.

import { call, describeProblem } from "./client";
import { button, byId, html, isTyping, onClick, patch, setText, toast } from "./dom";
import { hasUnsentSource, sendSource } from "./source";
import { change, on, settled, store } from "./store";
import { canvas } from "./viewport";

const pollInterval = 1500;

async function poll(): Promise<void> {
  const answer = await call("poll", { typing: isTyping() || hasUnsentSource() }).catch(() => null);
  byId("offline").hidden = answer !== null;
  if (answer && answer.revision > store.state.revision) await change("state", {});
}

async function keepPolling(): Promise<void> {
  await poll();
  setTimeout(keepPolling, pollInterval);
}

export async function save(overwrite = false): Promise<void> {
  // A field applies its value when it is left.
  const focused = document.activeElement;
  if (focused instanceof HTMLInputElement || focused instanceof HTMLTextAreaElement) {
    canvas.focus();
    focused.focus();
  }
  await sendSource();
  await settled();
  const { refusal } = store;
  if (hasUnsentSource()) return toast(`Nothing was saved: ${refusal}`, "fail");
  if (!(await change("save", { overwrite }))) return poll();
  if (refusal)
    return toast(`Saved without your last change, which was refused: ${refusal}`, "fail");
  // Some faults show only once there are trials.
  const problem =
    store.state.problem ?? (await call("plan", { suite: 0, log: "", edits: [] })).problem;
  if (problem) toast(`Saved, but it cannot be run: ${describeProblem(problem)}`, "fail");
  else toast("Saved.");
}

function notice(id: string, kind: string, text: string, ...buttons: HTMLElement[]): HTMLElement {
  return html(
    "div",
    { id, class: `notice ${kind}`, role: "alert" },
    html("span", {}, text),
    ...buttons,
  );
}

function showNotices(): void {
  const { conflict, conflicts, gone, reloaded, undoCut, rescued, unreadableSuites } = store.state;
  byId("conflict").hidden = !conflict;
  setText(byId("conflict-files"), conflicts.join(", "));
  const undo = undoCut
    ? "Edits of the same lines can no longer be undone."
    : "Undo leaves that change alone.";
  patch(byId("file-notices"), [
    gone ? notice("gone", "fail", "The file was deleted on disk. Save makes it again.") : "",
    reloaded
      ? notice(
          "reloaded",
          "none",
          `The project was changed on disk, and has been reloaded. ${undo}`,
        )
      : "",
    ...unreadableSuites.map((problem, i) =>
      notice(`unreadable-${i}`, "inconc", `${problem.file} is left alone: ${problem.message}`),
    ),
    ...rescued.map((file, i) =>
      notice(
        `rescued-${i}`,
        "inconc",
        `An earlier editor left unsaved changes in ${file}.`,
        button("Restore", () => change("restore", { file }), {
          title: "Show that version in place of this one. It can be undone.",
        }),
        button("Delete the copy", () => change("discard", { file })),
      ),
    ),
  ]);
}

export function startFiles(): void {
  onClick("save", () => save());
  onClick("overwrite", () => save(true));
  onClick("load", () => change("load", {}));
  addEventListener("beforeunload", (event) => {
    if (isTyping() || hasUnsentSource()) event.preventDefault();
  });
  on("model", showNotices);
  setTimeout(keepPolling, pollInterval);
}
