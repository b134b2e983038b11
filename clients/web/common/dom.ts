export type Child = Node | string | number | false | undefined;

type Settings<Tag extends keyof HTMLElementTagNameMap> = Partial<
  Omit<HTMLElementTagNameMap[Tag], "innerHTML" | "outerHTML" | "style">
>;

function nodesOf(children: Child[]): (Node | string)[] {
  return children.flatMap((child) => {
    if (child === false || child === undefined) return [];
    return typeof child === "number" ? String(child) : child;
  });
}

/** Makes an element. A string always becomes text, so nothing that a player wrote can be markup. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  settings: Settings<Tag> | string = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  Object.assign(element, typeof settings === "string" ? { className: settings } : settings);
  element.append(...nodesOf(children));
  return element;
}

export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...nodesOf(children));
}

export function button(label: string, onclick: () => void, className = ""): HTMLButtonElement {
  return h("button", { type: "button", className, onclick }, label);
}

export function form(className: string, submit: () => void, ...children: Child[]): HTMLFormElement {
  const onsubmit = (event: Event): void => {
    event.preventDefault();
    submit();
  };
  return h("form", { className, onsubmit }, ...children);
}

export function labelled(label: string, input: HTMLElement): HTMLLabelElement {
  return h("label", "field", h("span", {}, label), input);
}

/** Adds a line to a scrolling log, and forgets the oldest. */
export function appendLine(log: HTMLElement, line: HTMLElement): void {
  const isAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
  log.append(line);
  if (log.childElementCount > 200) log.firstElementChild?.remove();
  if (isAtEnd) log.scrollTop = log.scrollHeight;
}

/** Sizes a canvas's pixels to its box, and returns a context that draws in CSS pixels. */
export function fitted(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const density = Math.min(2, devicePixelRatio);
  const width = Math.round(canvas.clientWidth * density);
  const height = Math.round(canvas.clientHeight * density);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });

  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.setTransform(density, 0, 0, density, 0, 0);
  return context;
}

/** Shows what went wrong, or some news, for a few seconds. */
export function toast(news: unknown): void {
  const isError = news instanceof Error;
  const note = h("div", isError ? "toast bad" : "toast", isError ? news.message : String(news));
  note.role = "status";
  document.querySelector(".toast")?.remove();
  document.body.append(note);
  setTimeout(() => note.remove(), 3500);
}
