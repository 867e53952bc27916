// A key that depends on the model waits until the server has answered the edits before it. The keys
// after it wait too, so that each reaches the element that it was meant for.

import { isWaiting, settled } from "./store";

const held: KeyboardEvent[] = [];

function moveFocus(from: Element, step: number): void {
  const all = document.querySelectorAll<HTMLElement>("input, select, textarea, button, [tabindex]");
  const stops = [...all].filter((one) => one.offsetParent && !one.matches(":disabled"));
  const next = stops[stops.indexOf(from as HTMLElement) + step];
  next?.focus();
  if (next instanceof HTMLInputElement) next.select();
}

function replay(event: KeyboardEvent): void {
  const target = document.activeElement ?? document.body;
  const unhandled = target.dispatchEvent(new KeyboardEvent("keydown", event));
  if (!unhandled || target !== document.activeElement || event.ctrlKey || event.metaKey) return;
  // The browser does nothing of its own for an event that a script made.
  if (event.key === "Tab") moveFocus(target, event.shiftKey ? -1 : 1);
  else if (event.key === "Backspace") document.execCommand("delete");
  else if ([...event.key].length === 1) document.execCommand("insertText", false, event.key);
}

async function release(): Promise<void> {
  for (let event = held[0]; event; event = held[0]) {
    while (isWaiting()) await settled();
    replay(event);
    held.shift();
  }
}

export function holdKeys(needsModel: (event: KeyboardEvent) => boolean): void {
  const hold = (event: KeyboardEvent) => {
    if (!event.isTrusted || !event.key || /^F([^2]|\d\d)$/.test(event.key)) return;
    if (held.length === 0 && !(isWaiting() && needsModel(event))) return;
    event.preventDefault();
    event.stopPropagation();
    if (held.push(event) === 1) release();
  };
  document.addEventListener("keydown", hold, { capture: true });
}
