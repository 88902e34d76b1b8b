// Asking for one real die at a time, and the GM's bonus or edge for a roll.

import { logLine } from "./cards.js";
import { button, h, input, problemList, redraw } from "./dom.js";
import { required } from "./required.js";

/** @import { BattlePage } from "./battle.js" */

/**
 * Buttons, and no field, so that the keys that follow are commands again.
 * @param {string} title
 * @param {Edged} given
 * @param {(changed: Edged) => unknown} change
 * @param {boolean} hasEdge
 */
function favourControls(title, { bonus = 0, edge = null }, change, hasEdge) {
  /** @param {"advantage" | "disadvantage"} name @param {string} text */
  const toggle = (name, text) =>
    button(text, () => change({ bonus, edge: edge === name ? null : name }), {
      "aria-label": name,
      "aria-pressed": String(edge === name),
      id: name,
    });
  /** @param {string} text @param {number} step @param {string} key */
  const stepper = (text, step, key) =>
    button(text, () => change({ bonus: bonus + step, edge }), {
      key,
      capless: true,
      id: `bonus ${key}`,
      "aria-label": step > 0 ? "Raise the bonus" : "Lower the bonus",
    });
  return h(
    "div",
    { class: `row favour${bonus || edge ? " set" : ""}`, role: "group", "aria-label": title },
    h("small", {}, title),
    stepper("−", -1, "-"),
    h("output", {}, signed(bonus)),
    stepper("+", 1, "+"),
    hasEdge && [toggle("advantage", "Adv."), toggle("disadvantage", "Disadv.")],
  );
}

/** @param {number} bonus */
const signed = (bonus) => `${bonus < 0 ? "−" : "+"}${Math.abs(bonus)}`;

/** @param {Server.Boon} [boon] */
export const boonNote = (boon) =>
  boon &&
  h("p", { class: "amiss" }, `Next roll: ${[boon.bonus && signed(boon.bonus), boon.edge].filter(Boolean).join(", ")}`);

/** It stays with the ship that it was given to, until that ship rolls. @param {BattlePage} page */
export function boonControls(page) {
  const ship = required(page.state.deciding);
  /** @param {Edged} changed */
  const change = (changed) => {
    if (changed.bonus || changed.edge) page.boons[ship] = { ship, ...changed };
    else delete page.boons[ship];
    page.drawPanel();
    page.drawCards();
  };
  return favourControls("Its next roll", page.boons[ship] ?? {}, change, true);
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
  const { route, body, roll } = required(page.pending);
  const favours = body.favours ?? [];
  /** @param {number | number[] | null} die */
  const answer = (die) => page.send(route, { ...body, dice: [...(body.dice ?? []), die] });
  /** @param {Edged} changed */
  const favour = (changed) =>
    page.send(route, {
      ...body,
      favours: [...favours.filter((each) => each.roll !== roll.index), { roll: roll.index, ...changed }],
    });
  const field = input(page.typing, (typed) => page.type(typed), {
    inputmode: "numeric",
    id: "roll",
    "aria-describedby": "roll-help",
    "data-takes-digits": true,
  });

  /** @param {Event} event */
  async function submit(event) {
    event.preventDefault();
    const typed = field.value,
      value = parseRoll(typed);
    if (page.root.ariaBusy === "true") return;
    if (value !== null) {
      // What is typed while this die is on its way belongs to the next.
      field.value = "";
      page.type("");
      if (!(await answer(value)).length || !page.pending) return;
      page.type(typed);
      page.drawPanel();
      return page.panel.querySelector("input")?.select();
    }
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
      route !== "opening" && button("Cancel the order", () => page.cancel(), { key: "Escape" }),
    ),
    (route === "orders" || route === "turn") &&
      favourControls("This roll", favours.find((each) => each.roll === roll.index) ?? {}, favour, roll.sides === 20),
  );
  field.focus();
  field.setSelectionRange(field.value.length, field.value.length);
}
