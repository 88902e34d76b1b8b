// Building the page. Text only ever becomes text nodes, so no name or note can become markup.

import "./keys.js";

/**
 * @template {Element} Made
 * @param {Made} element
 * @param {Properties} properties
 * @param {Content[]} children
 */
function fill(element, properties, children) {
  for (const [name, value] of Object.entries(properties)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...shown(children));
  return element;
}

/** @param {Content} content @returns {(Node | string)[]} */
function shown(content) {
  if (Array.isArray(content)) return content.flatMap(shown);
  if (content === false || content == null || content === "") return [];
  return [typeof content === "number" ? String(content) : content];
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Properties} properties
 * @param {Content[]} children
 */
export const h = (tag, properties = {}, ...children) => fill(document.createElement(tag), properties, children);

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Properties} properties
 * @param {Content[]} children
 */
export const svg = (tag, properties = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), properties, children);

/**
 * Replace an element's content, keeping the keyboard's place if the same `data-id` is still there.
 * @param {Element} element
 * @param {Content[]} children
 */
export function redraw(element, ...children) {
  const id = element.contains(document.activeElement) && document.activeElement?.getAttribute("data-id");
  element.replaceChildren(...shown(children));
  if (id) focusOn(element, id);
}

/** @param {Element} scope @param {string} id */
export function focusOn(scope, id) {
  const control = scope.querySelector(`[data-id="${CSS.escape(id)}"]`);
  if (control instanceof HTMLElement) control.focus({ preventScroll: true });
}

/**
 * `key` is a shortcut, such as "e", "3" or "Shift+3", or several with spaces between, of which the first is shown.
 * @param {Content} label
 * @param {() => unknown} onclick
 * @param {Properties & { key?: string | null, capless?: boolean }} properties
 */
export function button(label, onclick, { key, id, capless, ...properties } = {}) {
  const cap =
    key &&
    !capless &&
    h(
      "kbd",
      { "aria-hidden": "true" },
      key
        .split(" ")[0]
        .replace("Shift+", "⇧")
        .replace("Escape", "Esc")
        .replace(/^.$/, (k) => k.toUpperCase()),
    );
  return h("button", { type: "button", onclick, "aria-keyshortcuts": key, "data-id": id, ...properties }, cap, label);
}

/** @param {string | number} id */
export const words = (id) => String(id).replaceAll("_", " ");
/** @param {string} id */
export const titled = (id) => words(id).replace(/^./, (first) => first.toUpperCase());
/** @param {Content} text @param {Content} control @param {Properties} properties */
export const labelled = (text, control, properties = {}) => h("label", properties, h("span", {}, text), control);

/**
 * @template {string} Value
 * @param {Choice<Value>[]} choices
 * @param {Value | null | undefined} value
 * @param {(value: Value) => unknown} onchange
 * @param {Properties} properties
 */
export function select(choices, value, onchange, properties = {}) {
  const pairs = choices.map((choice) => (Array.isArray(choice) ? choice : [choice, words(choice)]));
  if (value && !pairs.some(([each]) => each === value)) pairs.push([value, words(value)]);
  const options = pairs.map(([each, text]) => h("option", { value: each, selected: each === value }, text));
  /** @param {On<{ value: Value }>} event */
  const choose = (event) => onchange(event.target.value);
  return h("select", { onchange: choose, ...properties }, options);
}

/**
 * @param {string | number | undefined} value
 * @param {(typed: string) => unknown} oninput
 * @param {Properties} properties
 */
export const input = (value, oninput, properties = {}) =>
  h("input", {
    value,
    autocomplete: "off",
    oninput: (/** @type {On<HTMLInputElement>} */ event) => oninput(event.target.value),
    ...properties,
  });

/** @param {string} text @param {boolean} checked @param {(on: boolean) => unknown} ontick @param {Properties} more */
export function checkbox(text, checked, ontick, more = {}) {
  /** @param {On<HTMLInputElement>} event */
  const onchange = (event) => ontick(event.target.checked);
  return h("label", {}, h("input", { type: "checkbox", checked, onchange, ...more }), text);
}

/** @param {number} share */
export function percent(share) {
  const rounded = Math.round(share * 100);
  return share > 0 && rounded === 0 ? "<1%" : share < 1 && rounded === 100 ? ">99%" : `${rounded}%`;
}

/** @param {Server.Rate} rate */
export const rate = ({ value, low, high }) => `${Math.round(value * 100)}% ±${Math.ceil((high - low) * 50)}`;

/** @param {Problem[]} problems */
export const problemList = (problems = []) =>
  h(
    "div",
    { class: "problems", role: "alert" },
    problems.map((problem) => h("p", {}, `⚠ ${problem.text}`)),
  );

/** @param {string} title @param {Content[]} content */
export function dialog(title, ...content) {
  const close = button("Close", () => box.close(), { class: "quiet" });
  /** @type {HTMLDialogElement} */
  const box = h(
    "dialog",
    { "aria-label": title, tabindex: -1, onclose: () => box.remove() },
    h("h2", {}, title),
    content,
    h("footer", {}, close),
  );
  document.body.append(box);
  box.showModal();
  return box;
}
