// A search or a run: one at a time, shown while it lasts, and open to being stopped. It may have
// begun before the page was loaded.

import { call } from "./client";
import { byId, complain, onClick, setText, toast } from "./dom";
import { change, on, settled, store } from "./store";

let shown: { label: string; began: number } | undefined;
let own = false;

function showWork(): void {
  byId("working").hidden = !shown;
  if (!shown) return;
  const seconds = Math.floor((Date.now() - shown.began) / 1000);
  setText(byId("working-label"), `${shown.label}…${seconds > 0 ? ` ${seconds} s` : ""}`);
}

/** Gives nothing if it failed, or could not begin. */
export async function work<Result>(label: string, task: () => Promise<Result>) {
  if (shown) return toast("A search or a run is still going on.");
  own = true;
  shown = { label, began: Date.now() };
  showWork();
  const result = await settled().then(task).catch(complain);
  if (store.state.work || result !== undefined) await change("state", {});
  own = false;
  shown = undefined;
  showWork();
  return result;
}

export function startWork(): void {
  onClick("stop", () => call("stop", {}).catch(complain));
  setInterval(showWork, 1000);
  on("model", () => {
    const { work } = store.state;
    if (!own) shown = work && { label: work.label, began: Date.now() - 1000 * work.seconds };
    showWork();
  });
}
