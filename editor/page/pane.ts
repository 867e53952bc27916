// The pane beside the canvas, which shows the settings, the rules or the text.

import { byId, onClick } from "./dom";
import { announce } from "./store";
import { canvas } from "./viewport";

const views = ["settings", "rules", "source"] as const;
export type View = (typeof views)[number];

let shown: View | null = null;

export function isShown(view: View): boolean {
  return shown === view;
}

export function showView(view: View | null): void {
  const hadFocus = byId("pane").contains(document.activeElement);
  shown = view;
  byId("pane").hidden = byId("divider").hidden = view === null;
  for (const each of views) {
    byId(each).hidden = each !== view;
    byId(`toggle-${each}`).setAttribute("aria-pressed", String(each === view));
  }
  if (hadFocus && view === null) canvas.focus();
  announce("pane");
}

export function toggleView(view: View): void {
  showView(shown === view ? null : view);
}

function setShare(percent: number): void {
  const share = Math.round(Math.min(90, Math.max(20, percent)));
  byId("pane").style.flexBasis = `${share}%`;
  byId("divider").setAttribute("aria-valuenow", String(share));
}

export function startPane(): void {
  for (const view of views) onClick(`toggle-${view}`, () => toggleView(view));
  const divider = byId("divider");
  divider.onpointerdown = (event) => divider.setPointerCapture(event.pointerId);
  divider.onpointermove = (event) => {
    const { right, width } = byId("panes").getBoundingClientRect();
    if (divider.hasPointerCapture(event.pointerId))
      setShare((100 * (right - event.clientX)) / width);
  };
  divider.onkeydown = (event) => {
    const step = { ArrowLeft: 5, ArrowRight: -5 }[event.key];
    if (step) setShare(Number(divider.getAttribute("aria-valuenow")) + step);
  };
}
