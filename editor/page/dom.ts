// Elements are made here, from text and never from markup, so that a user's text stays text.

type Attributes = Record<string, string | number>;
type Child = Node | string;

function fill<Made extends Element>(made: Made, attributes: Attributes, children: Child[]): Made {
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return fill(document.createElement(tag), attributes, children);
}

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): SVGElementTagNameMap[Tag] {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(label: Child, action: () => void, attributes: Attributes = {}) {
  const made = html("button", { type: "button", ...attributes }, label);
  made.addEventListener("click", action);
  return made;
}

export function byId<Found extends Element = HTMLElement>(id: string): Found {
  const found = document.querySelector<Found>(`#${id}`);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

export function onClick(id: string, action: () => void): void {
  byId(id).addEventListener("click", action);
}

/** Writing an attribute costs a new style and paint even where it stays the same. */
export function setAttribute(element: Element, name: string, value: string): void {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** The focus goes to the new element that has the old one's id. */
export function refill(parent: Element, children: Child[]): void {
  const focused = parent.contains(document.activeElement) ? document.activeElement?.id : "";
  parent.replaceChildren(...children);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}

let toastTimer = 0;

export function toast(text: string, kind: "note" | "fail" = "note"): void {
  const box = byId("toast");
  box.textContent = text;
  box.className = `shown ${kind}`;
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(
    () => box.classList.remove("shown"),
    kind === "fail" ? 9000 : 2500,
  );
}

export function complain(error: unknown): void {
  toast(error instanceof Error ? error.message : String(error), "fail");
}
