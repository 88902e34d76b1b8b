// Asking for one real die at a time.

import { logLine } from "./cards.js";
import { button, h, input, labelled, problemList, redraw, select } from "./dom.js";
import { required } from "./required.js";

/** @import { BattlePage } from "./battle.js" */

/**
 * Controls that edit a favour in place.
 * @param {Favour} favour
 * @param {string} title
 * @param {() => unknown} onEdge
 */
export function favourControls(favour, title, onEdge = () => {}) {
  /** @param {"" | "advantage" | "disadvantage"} edge */
  const setEdge = (edge) => {
    favour.edge = edge || null;
    onEdge();
  };
  /** @param {string} typed */
  const setBonus = (typed) => (favour.bonus = typed.trim() || 0);
  return h(
    "div",
    { class: "row favour", role: "group", "aria-label": `${title}: the GM's ruling` },
    labelled(
      `${title}:`,
      select([["", "as the rules say"], "advantage", "disadvantage"], favour.edge ?? "", setEdge, {
        "data-id": "edge",
      }),
      { class: "inline" },
    ),
    labelled("bonus", input(favour.bonus || "", setBonus, { size: 3, placeholder: "+0", "data-id": "bonus" }), {
      class: "inline",
    }),
  );
}

/**
 * A total, or several faces.
 * @param {string} typed
 */
function parseRoll(typed) {
  const numbers = typed.split(/[\s,+]+/).filter(Boolean);
  if (!numbers.length || !numbers.every((each) => /^\d{1,6}$/.test(each))) return null;
  return numbers.length === 1 ? Number(numbers[0]) : numbers.map(Number);
}

/** @param {BattlePage} page @param {HTMLElement} problems */
export function rollPanel(page, problems) {
  const { route, body, roll, wholeTurn } = required(page.pending);
  /** @param {Favour} favour */
  const isThis = (favour) => (favour.roll ?? 0) === roll.index;
  if (route === "orders" && !body.favours?.some(isThis)) body.favours = [...(body.favours ?? []), { roll: roll.index }];
  /** @param {(number | number[] | null)[]} more */
  const answer = (...more) => page.send(route, { ...body, dice: [...(body.dice ?? []), ...more] }, wholeTurn);
  const cancel = () => {
    page.pending = page.sights = null;
    page.problems = [];
    page.typing = "";
    page.draw();
  };
  const field = input(page.typing, (typed) => (page.typing = typed), {
    inputmode: "numeric",
    id: "roll",
    "aria-describedby": "roll-help",
  });

  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    const value = parseRoll(field.value);
    if (value !== null) return answer(value);
    const complaint = problemList([{ text: "Type the number that was rolled, before any modifier." }]);
    problems.replaceWith(complaint);
    problems = complaint;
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
    route === "orders" && favourControls(required(body.favours?.find(isThis)), "This roll", answer),
  );
  field.focus();
  field.select();
}
