// Asking for one real die at a time.

import { logLine } from "./cards.js";
import { button, h, input, labelled, problemList, redraw, select } from "./dom.js";

/** Controls that edit a favour, `{bonus, edge}`, in place. */
export function favourControls(favour, title, onEdge = () => {}) {
  const edges = [["", "as the rules say"], "advantage", "disadvantage"];
  const setEdge = (edge) => ((favour.edge = edge || null), onEdge());
  const setBonus = (typed) => (favour.bonus = typed.trim() || 0);
  return h(
    "div",
    { class: "row favour", role: "group", "aria-label": `${title}: the GM's ruling` },
    labelled(`${title}:`, select(edges, favour.edge ?? "", setEdge, { "data-id": "edge" }), { class: "inline" }),
    labelled("bonus", input(favour.bonus || "", setBonus, { size: 3, placeholder: "+0", "data-id": "bonus" }), {
      class: "inline",
    }),
  );
}

/** A total, or several faces. */
function parseRoll(typed) {
  const numbers = typed.split(/[\s,+]+/).filter(Boolean);
  if (!numbers.length || !numbers.every((each) => /^\d{1,6}$/.test(each))) return null;
  return numbers.length === 1 ? Number(numbers[0]) : numbers.map(Number);
}

export function rollPanel(page, problems) {
  const { route, body, roll, wholeTurn } = page.pending;
  const isThis = (favour) => (favour.roll ?? 0) === roll.index;
  if (route === "orders" && !body.favours?.some(isThis)) body.favours = [...(body.favours ?? []), { roll: roll.index }];
  const answer = (...more) => page.send(route, { ...body, dice: [...(body.dice ?? []), ...more] }, wholeTurn);
  const cancel = () => (Object.assign(page, { pending: null, problems: [], typing: "" }), page.draw());
  const field = input(page.typing, (typed) => (page.typing = typed), {
    inputmode: "numeric",
    id: "roll",
    "aria-describedby": "roll-help",
  });

  function submit(event) {
    event.preventDefault();
    const value = parseRoll(field.value);
    if (value !== null) return answer(value);
    problems.replaceWith((problems = problemList([{ text: "Type the number that was rolled, before any modifier." }])));
  }

  const help = roll.edge
    ? "The die that is kept, or both."
    : roll.count > 1
      ? "Their sum, or each face."
      : "The die alone.";
  redraw(
    page.panel,
    h("ol", { class: "so-far" }, roll.so_far.map(logLine)),
    h(
      "form",
      { class: "roll", onsubmit: submit },
      h("label", { for: "roll" }, h("h2", {}, roll.text)),
      h("p", { id: "roll-help" }, `For ${roll.purpose}. ${help} Add nothing.`),
      h("div", { class: "row" }, field, h("button", { class: "primary" }, "Enter")),
    ),
    problems,
    h(
      "div",
      { class: "row" },
      button("Roll it for me", () => answer(null)),
      button("Cancel the order", cancel, { key: "Escape" }),
    ),
    route === "orders" && favourControls(body.favours.find(isThis), "This roll", answer),
  );
  field.focus();
  field.select();
}
