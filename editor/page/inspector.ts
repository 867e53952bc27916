// The panel on the right: the settings of what is selected, and the zones.

import { removeSelection, renameStep } from "./actions";
import { button, byId, counted, html, onClick, patch, setText } from "./dom";
import { boxesOf } from "./drawing";
import { zoneClass } from "./marks";
import type { Edit, Step, Zone } from "./protocol";
import { currentStep, edit, nameOf, on, select, selectedTransition, store } from "./store";
import { canvas, fit } from "./viewport";

const mostZonesListed = 60;
const newDevice = "\n";
const field = (id: string) => byId<HTMLInputElement>(id);

/** What the user is in the middle of typing stays. */
function showValue(id: string, value: string, placeholder = ""): void {
  const input = field(id);
  if (input !== document.activeElement || input.value === input.defaultValue) input.value = value;
  input.defaultValue = value;
  input.placeholder = placeholder;
}

function onEntry(id: string, use: (value: string) => void): void {
  const input = field(id);
  input.addEventListener("change", () => {
    // Whatever the server makes of it may now replace it.
    input.defaultValue = input.value;
    use(input.value.trim());
  });
  input.addEventListener("keydown", (event) => {
    if (event.key === "Escape") input.value = input.defaultValue;
    if (event.key === "Enter" && !event.isComposing) canvas.focus();
  });
}

function settingEdits(key: "device" | "duration" | "outage" | "set", value: string): Edit[] {
  return [...store.selectedSteps].map((step) => ({ kind: "set-step", step, key, value }));
}

function showSteps(steps: Step[], last: Step): void {
  const several = steps.length > 1;
  const common = (read: (step: Step) => string) =>
    steps.every((step) => read(step) === read(last)) ? read(last) : undefined;
  setText(byId("step-heading"), several ? counted(steps.length, "step") : "Step");
  for (const row of document.querySelectorAll<HTMLElement>(".one-step")) row.hidden = several;
  showValue("step-name", last.name);
  for (const key of ["duration", "outage"] as const) {
    const effective = common((step) => String(step.effective?.[key] ?? ""));
    showValue(`step-${key}`, common((step) => step[key]) ?? "", effective ?? "various");
  }
  showValue("step-set", common((step) => step.set) ?? "");
  field("step-start").checked = field("step-start").disabled = last.start;
  field("step-end").checked = last.end;

  const device = common((step) => step.device);
  const usual = store.state.model.steps.find((step) => !step.device)?.effective?.device;
  const devices = byId<HTMLSelectElement>("step-device");
  devices.replaceChildren(
    new Option(usual ? `default (${usual})` : "default", ""),
    ...store.state.model.devices.map((name) => new Option(name, name)),
    new Option("New device…", newDevice),
  );
  if (device === undefined) devices.selectedIndex = -1;
  else devices.value = device;
}

function showSelection(): void {
  const steps = [...store.selectedSteps].flatMap((name) => store.stepsByName.get(name) ?? []);
  const last = steps.at(-1);
  const transition = selectedTransition();
  // What is selected may still be on its way to the server, and its form keeps the focus meanwhile.
  byId("step-form").hidden = store.selectedSteps.size === 0;
  byId("transition-form").hidden = !store.selectedArrow;
  if (last) showSteps(steps, last);
  // The values of the step before would hide that the same were typed for this one.
  else for (const key of ["duration", "outage", "set"]) showValue(`step-${key}`, "");
  if (!transition) return;
  setText(byId("transition-ends"), `${nameOf(transition.from)} → ${nameOf(transition.to)}`);
  for (const key of ["id", "label", "when", "set"] as const)
    showValue(`transition-${key}`, transition[key]);
  showValue("transition-outage", transition.outage, String(transition.effectiveOutage ?? ""));
}

function abridged(names: string[]): string {
  const first = names.slice(0, 5).join(", ");
  return names.length > 5 ? `${first} and ${names.length - 5} more` : first;
}

const listed = (steps: number[]) => abridged(steps.map(nameOf));

function showGroup(steps: number[]): void {
  select(steps.map(nameOf));
  fit(boxesOf(store.selectedSteps));
}

function zoneCard(zone: Zone, i: number): HTMLElement {
  const card = button("", () => showGroup(zone.steps), {
    id: `zone-${i}`,
    class: `card ${zoneClass(i)}`,
  });
  card.append(
    html("b", {}, `Zone ${i + 1}`),
    ` · ${counted(zone.steps.length, "step")}, ${counted(zone.pairs, "pair")}`,
    html("small", {}, `Entries: ${listed(zone.entries)}`),
    html("small", {}, `Exits: ${listed(zone.exits)}`),
  );
  return card;
}

function strayCard(id: string, steps: number[], title: string): HTMLElement[] {
  if (steps.length === 0) return [];
  const card = button(html("b", {}, title), () => showGroup(steps), { id, class: "card stray" });
  card.append(html("small", {}, listed(steps)));
  return [card];
}

function showZones(): void {
  const { zones } = store.analysis;
  const count = zones?.zones.length ?? 0;
  const pairs = zones?.zones.reduce((sum, zone) => sum + zone.pairs, 0) ?? 0;
  setText(byId("zone-count"), zones ? `${counted(count, "zone")}, ${counted(pairs, "pair")}` : "");
  const note = (text: string) => (text ? [html("p", { class: "note" }, text)] : []);
  if (!zones) {
    patch(byId("zones"), note("Zones appear once a way leads from the start to an end."));
    return;
  }
  patch(byId("zones"), [
    ...note(zones.note),
    ...zones.variableNotes.flatMap(note),
    ...note(zones.guarded.length > 0 ? `Ruled out by guards: ${abridged(zones.guarded)}` : ""),
    ...strayCard("cut-off", zones.cutOff, "Not reached from the start"),
    ...strayCard("dead-ends", zones.deadEnds, "Reach no end"),
    ...zones.zones.slice(0, mostZonesListed).map(zoneCard),
    ...note(count > mostZonesListed ? `and ${count - mostZonesListed} more` : ""),
  ]);
}

function listenToDevices(): void {
  const devices = byId<HTMLSelectElement>("step-device");
  const dialog = byId<HTMLDialogElement>("device-dialog");
  devices.addEventListener("change", () => {
    if (devices.value !== newDevice) {
      edit(...settingEdits("device", devices.value));
      return;
    }
    field("device-name").value = dialog.returnValue = "";
    dialog.showModal();
  });
  dialog.addEventListener("close", () => {
    const [name, link] = [field("device-name").value.trim(), field("device-link").value];
    if (dialog.returnValue !== "add") showSelection();
    else edit({ kind: "add-device", name, link }, ...settingEdits("device", name));
  });
}

export function focusInspector(): void {
  if (store.selectedArrow) field("transition-outage").select();
  else if (store.selectedSteps.size > 0) field("step-duration").select();
}

export function startInspector(): void {
  const step = () => currentStep() ?? "";
  onEntry("step-name", (name) => renameStep(step(), name));
  for (const key of ["duration", "outage", "set"] as const)
    onEntry(`step-${key}`, (value) => edit(...settingEdits(key, value)));
  for (const key of ["id", "label", "when", "set", "outage"] as const) {
    onEntry(`transition-${key}`, (value) => {
      const arrow = store.selectedArrow;
      if (!arrow) return;
      edit({ kind: "set-transition", ...arrow, key, value });
      if (key === "id") store.selectedArrow = { ...arrow, id: value };
    });
  }
  onClick("step-start", () => edit({ kind: "set-start", step: step() }));
  onClick("step-end", () =>
    edit({ kind: "set-end", step: step(), end: field("step-end").checked }),
  );
  onClick("step-remove", removeSelection);
  onClick("transition-remove", removeSelection);
  listenToDevices();
  on("marks", showSelection);
  let shown: unknown;
  on("marks", () => {
    if (shown !== store.analysis) showZones();
    shown = store.analysis;
  });
}
