// Giving an order: a member, a verb, and then its target if there is a choice.

import { button, dialog, h, percent, titled } from "./dom.js";
import { catches } from "./map.js";
import { favourControls } from "./rolls.js";

/** @import { BattlePage } from "./battle.js" */

/** @type {Record<string, string>} */
const SHIP_KEYS = { end_turn: "e", escape: "x" };
/** @param {number} index */
const digit = (index) => (index < 9 ? String(index + 1) : null);

/** @param {Server.Choice} choice */
const figures = ({ chance, damage, healing }) =>
  [
    chance != null && percent(chance),
    damage != null && `avg ${Math.round(damage)}`,
    healing != null && `heals ${Math.round(healing)}`,
  ]
    .filter(Boolean)
    .join(" · ");

/** @param {Content} label @param {string} figure @param {Content} [about] */
const row = (label, figure, about) => [
  h("span", { class: "what" }, label),
  h("span", { class: "figure" }, figure),
  about && h("small", {}, about),
];

/** @param {Server.Choice} choice */
const worth = ({ damage, healing, chance, harm_to_allies }) =>
  (damage ?? healing ?? chance ?? 1) - (harm_to_allies ?? 0);

/** @param {Server.Group} group */
const bestChoice = (group) => group.choices.reduce((one, other) => (worth(other) > worth(one) ? other : one));

/** @param {Server.Group} group */
function bestOf(group) {
  const best = bestChoice(group);
  const varies = group.choices.some((choice) => figures(choice) !== figures(best));
  return (varies && figures(best) ? "best " : "") + figures(best);
}

/** An area is always shown before it falls, even if there is one place for it. @param {Server.Group} group */
export const needsNoTarget = ({ choices, area }) => choices.length === 1 && !area && !choices[0].footprint;

/** @param {Server.Group} group @returns {Sights} */
export const sightsOf = (group, choice = bestChoice(group)) => ({
  name: group.ability ?? group.label.replace(/^.*?: /, ""),
  range: group.range,
  footprint: choice.footprint,
});

/**
 * Listeners that show something on the map while the pointer or the keyboard is on a control.
 * @param {BattlePage} page
 * @param {Sights} sights
 */
function sighting(page, sights) {
  if (!sights.range && !sights.footprint) return {};
  const show = () => page.aim(sights),
    hide = () => page.sights === sights && !page.group && page.aim(null);
  return { onpointerenter: show, onfocus: show, onpointerleave: hide, onblur: hide };
}

/** @param {BattlePage} page @param {Server.Group} group @param {number} index @param {Server.Group[]} groups */
function groupButton(page, group, index, groups) {
  const [only] = needsNoTarget(group) ? group.choices : [];
  const target = group.ability && !group.range ? "" : only?.label;
  const label = only ? [group.label, target].filter(Boolean).join(" → ") : `${group.label}…`;
  const isFirst = groups[index - 1]?.verb !== group.verb;
  const about = group.ability ? group.about : isFirst && `${group.about} ${group.rule}`.trim();
  const key = group.verb === "pass" ? "p" : digit(index);
  const shots = !group.ability && group.supply?.left != null && ` (${group.supply.text})`;
  return button(row([label, shots], bestOf(group), about), () => page.chooseGroup(group), {
    key,
    class: "order",
    title: `${group.about} ${group.rule}`,
    ...sighting(page, sightsOf(group)),
  });
}

/** @param {Server.Choice} choice */
const caughtBy = ({ footprint, harm_to_allies }) =>
  footprint &&
  `It ${catches(footprint)}.${harm_to_allies ? ` Avg ${Math.round(harm_to_allies)} to its own side.` : ""}`;

/** @param {BattlePage} page @param {Server.Group} group */
function targets(page, group) {
  return [
    h("h3", {}, `${page.state.member ?? page.state.deciding}: ${group.label}`),
    h("p", {}, h("small", {}, `${group.about} ${group.rule}`)),
    group.choices.map((choice, index) =>
      button(row(choice.label, figures(choice), caughtBy(choice)), () => page.choose(group, choice), {
        key: digit(index),
        class: "order",
        ...sighting(page, sightsOf(group, choice)),
      }),
    ),
    h(
      "div",
      { class: "row" },
      button("Back", () => page.chooseGroup(null), { key: "Escape" }),
      group.area && button("Pick a square", () => page.map.focus(), { key: "m" }),
    ),
  ];
}

/** @param {BattlePage} page */
const unusable = (page) =>
  page.state.unusable.map(({ name, why, range }) =>
    h("p", { class: "unusable", tabindex: 0, ...sighting(page, { name, range }) }, h("b", {}, name), `: ${why}.`),
  );

/** @param {BattlePage} page */
function nothingToDo({ state, ship }) {
  const { name, creature } = ship(state.deciding);
  if (creature) return `${name} has nothing to use from here.`;
  return state.member ? `${state.member} can do nothing now.` : "Nobody has an action left to use.";
}

/** @param {BattlePage} page */
function members(page) {
  /** @param {Server.PartCard} member @param {number} index */
  const tab = (member, index) =>
    button(
      [
        member.name,
        !member.ready && h("span", { title: "no action left" }, member.state ? " ✕" : " ✓"),
        member.attacks_left > 0 && h("span", { title: "attacks left" }, ` +${member.attacks_left}`),
      ],
      () => page.chooseMember(member.name),
      {
        key: digit(index) && `Shift+${digit(index)}`,
        id: `member ${member.name}`,
        "aria-pressed": String(member.name === page.state.member),
        class: member.ready ? "member" : "member spent",
      },
    );
  return h("div", { class: "row", role: "group", "aria-label": "Crew" }, page.ship(page.state.deciding).crew.map(tab));
}

/**
 * The focus starts on the way out, so that a second `Enter` or click does not give the order.
 * @param {BattlePage} page
 * @param {Order} order
 */
export function confirmSurrender(page, order) {
  const { deciding } = page.state;
  const give = () => {
    box.close();
    page.send("orders", { order });
  };
  const box = dialog(
    `Does ${deciding} surrender?`,
    h("p", {}, "It leaves the battle at once."),
    h(
      "div",
      { class: "row" },
      button("No, fight on", () => box.close()),
      button("Yes, surrender", give, { key: "y" }),
    ),
  );
}

/** @param {BattlePage} page */
export function ordersPanel(page) {
  const { state } = page;
  if (page.group) return [targets(page, page.group), favourControls(page.favour, "First roll")];
  /** @param {Order} order */
  const own = (order) =>
    button(titled(order.verb), () => page.give(order), { key: SHIP_KEYS[order.verb], id: order.verb });
  const surrender = state.ship_orders.find((order) => order.verb === "surrender");
  return [
    h(
      "div",
      { class: "row" },
      state.ship_orders.filter((order) => order !== surrender).map(own),
      state.reachable.length > 0 && button("Move", () => page.map.focus(), { key: "m" }),
      !page.asked &&
        button(
          "Advice",
          () => {
            page.askForAdvice();
            page.drawPanel();
          },
          { key: "a" },
        ),
    ),
    !state.prompt && !page.ship(state.deciding).creature && members(page),
    state.groups.length
      ? state.groups.map((group, index, groups) => groupButton(page, group, index, groups))
      : h("p", {}, nothingToDo(page)),
    unusable(page),
    surrender && button("Surrender…", () => page.give(surrender), { class: "quiet apart" }),
    favourControls(page.favour, "Next roll"),
  ];
}
