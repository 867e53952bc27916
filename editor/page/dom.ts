// Elements are made here, from text and never from markup, so that a user's text stays text.

type Handler = (event: Event) => void;
/** A field's value is its `data-value`. */
export type Attributes = Record<string, string | number | Handler>;
type Child = Node | string;
type Field = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

const handlers = ["onclick", "onchange", "oninput", "onkeydown", "onblur", "ontoggle"] as const;

function isField(node: Node): node is Field {
  return node instanceof Element && node.hasAttribute("data-value");
}

function fill<Made extends Element>(made: Made, attributes: Attributes, children: Child[]): Made {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") Object.assign(made, { [name]: value });
    else made.setAttribute(name, String(value));
  }
  made.append(...children);
  if (isField(made)) made.value = made.dataset.value ?? "";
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
  return html("button", { type: "button", ...attributes, onclick: () => action() }, label);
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

/** Whether the field that has the focus holds what the server has not heard of. */
export function isTyping(): boolean {
  const field = document.activeElement;
  if (field && isField(field)) return field.value !== field.dataset.value;
  return (
    field instanceof HTMLInputElement &&
    field.closest("#right") !== null &&
    field.type === "text" &&
    field.value !== field.defaultValue
  );
}

/** A handler for a field's value, which whatever is shown next may then replace. */
export function onEntered(use: (value: string) => void): Handler {
  return ({ currentTarget, type }) => {
    const field = currentTarget as Field;
    if (type === "change") field.dataset.value = field.value;
    use(field.value.trim());
  };
}

function update(old: Node, made: Node): void {
  if (!(old instanceof HTMLElement && made instanceof HTMLElement)) {
    if (old.nodeValue !== made.nodeValue) old.nodeValue = made.nodeValue;
    return;
  }
  const typing = isField(old) && old === document.activeElement && old.value !== old.dataset.value;
  for (const name of old.getAttributeNames())
    if (!made.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of made.attributes) setAttribute(old, name, value);
  for (const name of handlers) Object.assign(old, { [name]: made[name] });
  patch(old, [...made.childNodes]);
  if (isField(old) && !typing && old.value !== old.dataset.value)
    old.value = old.dataset.value ?? "";
}

/**
 * Gives `parent` these children, but keeps the elements that it has where they are alike. So the
 * focus, what is being typed and a click that has begun all survive. Handlers must therefore take
 * their element from the event.
 */
export function patch(parent: Element, children: Child[]): void {
  const keyOf = (node: Node) => `${node.nodeName} ${node instanceof Element ? node.id : ""}`;
  const spare: Node[] = [...parent.childNodes];
  const nodes = children.map((child) => {
    const made = typeof child === "string" ? new Text(child) : child;
    const alike = spare.findIndex((old) => keyOf(old) === keyOf(made));
    const [old] = alike < 0 ? [] : spare.splice(alike, 1);
    if (old) update(old, made);
    return old ?? made;
  });
  for (const old of spare) parent.removeChild(old);
  nodes.forEach((node, i) => {
    const there = parent.childNodes[i] ?? null;
    if (there === node) return;
    // Moving an element would take its focus.
    if (!node.contains(document.activeElement)) parent.insertBefore(node, there);
    else while (parent.childNodes[i] !== node) parent.childNodes[i]?.remove();
  });
}

/** The first click of a double click may put another button under the pointer. */
export function ignoreSecondClicks(): void {
  const drop = (event: MouseEvent) => {
    const target = event.target as Element;
    if (event.detail < 2 || target.closest(".joined, .again")) return;
    if (!target.closest("button, [type=checkbox], label")) return;
    event.preventDefault();
    event.stopPropagation();
  };
  document.addEventListener("click", drop, { capture: true });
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

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function complain(error: unknown): void {
  toast(messageOf(error), "fail");
}
