// Building the page. Text only ever becomes text nodes, so no name or note can become markup.

function fill(element, properties, children) {
  for (const [name, value] of Object.entries(properties)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...shown(children));
  return element;
}

const shown = (children) => children.flat(Infinity).filter((child) => child !== false && child != null && child !== "");

export const h = (tag, properties = {}, ...children) => fill(document.createElement(tag), properties, children);

export const svg = (tag, properties = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), properties, children);

/** Replace an element's content, keeping the keyboard's place if the same `data-id` is still there. */
export function redraw(element, ...children) {
  const id = element.contains(document.activeElement) && document.activeElement.dataset.id;
  element.replaceChildren(...shown(children));
  if (id) element.querySelector(`[data-id="${CSS.escape(id)}"]`)?.focus({ preventScroll: true });
}

/** `key` is a shortcut, such as "e", "3" or "Shift+3". */
export function button(label, onclick, { key, id, ...properties } = {}) {
  const cap =
    key &&
    h(
      "kbd",
      { "aria-hidden": "true" },
      key
        .replace("Shift+", "⇧")
        .replace("Escape", "Esc")
        .replace(/^.$/, (k) => k.toUpperCase()),
    );
  return h("button", { type: "button", onclick, "aria-keyshortcuts": key, "data-id": id, ...properties }, cap, label);
}

addEventListener("keydown", (event) => {
  const typing = event.target.matches("input, select, textarea") && event.key !== "Escape";
  const isNative = event.key === "Enter" && event.target.matches("button, a, summary");
  if (typing || isNative || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || event.repeat)
    return;
  const digit = /^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1];
  const key = digit
    ? (event.shiftKey ? "Shift+" : "") + digit
    : event.key.length === 1
      ? event.key.toLowerCase()
      : event.key;
  const scope = document.querySelector("dialog[open]") ?? document;
  const target = scope.querySelector(`[aria-keyshortcuts="${CSS.escape(key)}"]:enabled`);
  if (target) {
    event.preventDefault();
    target.click();
  }
});

export const words = (id) => String(id).replaceAll("_", " ");
export const titled = (id) => words(id).replace(/^./, (first) => first.toUpperCase());
export const labelled = (text, control, properties = {}) => h("label", properties, h("span", {}, text), control);

/** `choices` are words, or pairs of a value and its text. */
export function select(choices, value, onchange, properties = {}) {
  const pairs = choices.map((choice) => (Array.isArray(choice) ? choice : [choice, words(choice)]));
  if (value && !pairs.some(([each]) => each === value)) pairs.push([value, words(value)]);
  const options = pairs.map(([each, text]) => h("option", { value: each, selected: each === value }, text));
  return h("select", { onchange: (event) => onchange(event.target.value), ...properties }, options);
}

export const input = (value, oninput, properties = {}) =>
  h("input", { value, autocomplete: "off", oninput: (event) => oninput(event.target.value), ...properties });

export function percent(share) {
  const rounded = Math.round(share * 100);
  return share > 0 && rounded === 0 ? "<1%" : share < 1 && rounded === 100 ? ">99%" : `${rounded}%`;
}

export const rate = ({ value, low, high }) => `${Math.round(value * 100)}% ±${Math.ceil((high - low) * 50)}`;

export const problemList = (problems = []) =>
  h(
    "div",
    { class: "problems", role: "alert" },
    problems.map((problem) => h("p", {}, `⚠ ${problem.text}`)),
  );

export function dialog(title, ...content) {
  const close = button("Close", () => box.close(), { class: "quiet" });
  const box = h(
    "dialog",
    { "aria-label": title, onclose: () => box.remove() },
    h("h2", {}, title),
    content,
    h("footer", {}, close),
  );
  document.body.append(box);
  box.showModal();
  return box;
}
