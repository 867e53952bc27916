// A search or a run: one at a time, shown while it lasts, and open to being stopped.

import { call } from "./client";
import { byId, complain, onClick, setText } from "./dom";
import { settled } from "./store";

export async function work(label: string, task: () => Promise<void>): Promise<void> {
  const box = byId("working");
  if (!box.hidden) return;
  const began = Date.now();
  const tick = () => {
    const seconds = Math.floor((Date.now() - began) / 1000);
    setText(byId("working-label"), seconds > 0 ? `${label}… ${seconds} s` : `${label}…`);
  };
  tick();
  const timer = setInterval(tick, 1000);
  box.hidden = false;
  await settled().then(task).catch(complain);
  box.hidden = true;
  clearInterval(timer);
}

export function startWork(): void {
  onClick("stop", () => call("stop", {}).catch(complain));
}
