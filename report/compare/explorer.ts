// The threshold slider and the choice of a test case. The page holds all the facts, as positions
// in data attributes; this only marks them in the graph.

function one<T extends Element>(root: Element, selector: string): T {
  const found = root.querySelector<T>(selector);
  if (!found) throw new Error(`the page has no ${selector}`);
  return found;
}

function positions(list: string | undefined): Set<string> {
  return new Set(list ? list.split(" ") : []);
}

/** By position, from the classes "step-3" and "transition-3". */
function graphParts(explorer: Element, prefix: string): Map<string, Element> {
  const parts = new Map<string, Element>();
  for (const element of explorer.querySelectorAll(`.process-map [class*="${prefix}"]`))
    for (const name of element.classList)
      if (name.startsWith(prefix)) parts.set(name.slice(prefix.length), element);
  return parts;
}

/** By the outline's coordinates, since a graph that is folded away has no measured box. */
function centre(text: SVGTextElement, outline: Element): void {
  const xs = (outline.getAttribute("d")?.match(/-?[\d.]+(?=,)/g) ?? []).map(Number);
  text.setAttribute("x", String((Math.min(...xs) + Math.max(...xs)) / 2));
  text.setAttribute("text-anchor", "middle");
}

function setUpExplorer(explorer: Element): void {
  const slider = one<HTMLInputElement>(explorer, "input");
  const choice = one<HTMLSelectElement>(explorer, "select");
  const stops = [...explorer.querySelectorAll<HTMLElement>(".stop")];
  const steps = graphParts(explorer, "step-");
  const transitions = graphParts(explorer, "transition-");

  function mark(className: string, data: DOMStringMap): void {
    for (const [parts, marked] of [
      [steps, positions(data.steps)],
      [transitions, positions(data.transitions)],
    ] as const)
      for (const [position, element] of parts)
        element.classList.toggle(className, marked.has(position));
  }

  function nameBorders(data: DOMStringMap): void {
    const entries = positions(data.entries);
    const exits = positions(data.exits);
    for (const [position, element] of steps) {
      const note = element.lastElementChild;
      if (!(note instanceof SVGTextElement)) continue;
      note.dataset.own ??= (note.textContent ?? "").replace(/( · )?entry · exit$/, "");
      centre(note, one(element, "path"));
      const roles = [entries.has(position) && "entry", exits.has(position) && "exit"];
      note.textContent = [note.dataset.own, ...roles].filter(Boolean).join(" · ");
    }
  }

  function showThreshold(threshold: number): void {
    const stop = stops.filter((each) => Number(each.dataset.threshold) <= threshold).at(-1);
    for (const each of stops) each.hidden = each !== stop;
    slider.value = one<HTMLOutputElement>(explorer, "output").value = String(threshold);
    mark("limited", stop?.dataset ?? {});
    nameBorders(stop?.dataset ?? {});
  }

  function showTest(): void {
    const data = choice.selectedOptions[0]?.dataset ?? {};
    mark("taken", data);
    for (const card of explorer.querySelectorAll<HTMLElement>(".card"))
      card.hidden = card.id !== choice.value;
    one<HTMLElement>(explorer, ".prompt").hidden = choice.value !== "";
    if (data.threshold) showThreshold(Number(data.threshold));
  }

  slider.addEventListener("input", () => showThreshold(Number(slider.value)));
  choice.addEventListener("change", showTest);
  showThreshold(Number(slider.defaultValue));
  showTest();
}

const drawnWith = `fill fill-opacity stroke stroke-width stroke-dasharray opacity paint-order
  font-family font-size font-weight text-anchor dominant-baseline`.split(/\s+/);

/** As it is shown. Styles become attributes, since drawing programs read little CSS. */
function saveDrawing(box: Element): void {
  const shown = one(box, "svg");
  const copy = shown.cloneNode(true) as Element;
  const copies = [copy, ...copy.querySelectorAll("*")];
  [shown, ...shown.querySelectorAll("*")].forEach((element, position) => {
    const style = getComputedStyle(element);
    for (const name of drawnWith)
      copies[position]?.setAttribute(name, style.getPropertyValue(name));
  });
  const link = document.createElement("a");
  link.download = `${one(box, "h4").firstChild?.textContent?.trim().toLowerCase()}.svg`;
  link.href = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(copy))}`;
  link.click();
}

for (const explorer of document.querySelectorAll(".explorer")) setUpExplorer(explorer);
for (const box of document.querySelectorAll(".saveable"))
  one(box, ".save").addEventListener("click", () => saveDrawing(box));

export {};
