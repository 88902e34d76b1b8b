// Giving an order: a member, a verb, and then its target if there is a choice.

import { button, dialog, h, percent, titled } from "./dom.js";
import { favourControls } from "./rolls.js";

/** @import { BattlePage } from "./battle.js" */

/** @type {Record<string, string>} */
const SHIP_KEYS = { end_turn: "e", escape: "x" };
/** @param {number} index */
const digit = (index) => (index < 9 ? String(index + 1) : null);

/** @param {Server.Choice} choice */
const figures = ({ chance, damage }) =>
  [chance != null && percent(chance), damage != null && `avg ${Math.round(damage)}`].filter(Boolean).join(" · ");

/** @param {string} label @param {string} figure @param {Content} [about] */
const row = (label, figure, about) => [
  h("span", { class: "what" }, label),
  h("span", { class: "figure" }, figure),
  about && h("small", {}, about),
];

/** @param {Server.Group} group */
function bestOf(group) {
  const best = group.choices.reduce((one, other) =>
    (other.damage ?? other.chance ?? 1) > (one.damage ?? one.chance ?? 1) ? other : one,
  );
  const varies = group.choices.some((choice) => figures(choice) !== figures(best));
  return (varies && figures(best) ? "best " : "") + figures(best);
}

/** @param {BattlePage} page @param {Server.Group} group @param {number} index @param {Server.Group[]} groups */
function groupButton(page, group, index, groups) {
  const [only] = group.choices.length === 1 && !group.area ? group.choices : [];
  const label = only ? [group.label, only.label].filter(Boolean).join(" → ") : `${group.label}…`;
  const isFirst = groups[index - 1]?.verb !== group.verb;
  const about = isFirst && `${group.about} ${group.rule}`.trim();
  const key = group.verb === "pass" ? "p" : digit(index);
  return button(row(label, bestOf(group), about), () => page.chooseGroup(group), {
    key,
    class: "order",
    title: `${group.about} ${group.rule}`,
  });
}

/** @param {BattlePage} page @param {Server.Group} group */
function targets(page, group) {
  return [
    h("h3", {}, `${page.state.member}: ${group.label}`),
    h("p", {}, h("small", {}, `${group.about} ${group.rule}`)),
    group.choices.map((choice, index) =>
      button(row(choice.label, figures(choice)), () => page.give(choice.order), { key: digit(index), class: "order" }),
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
function members(page) {
  /** @param {Server.PartCard} member @param {number} index */
  const tab = (member, index) =>
    button(
      [member.name, !member.ready && h("span", { title: "no action left" }, member.state ? " ✕" : " ✓")],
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
    !state.prompt && members(page),
    state.groups.length
      ? state.groups.map((group, index, groups) => groupButton(page, group, index, groups))
      : h("p", {}, state.member ? `${state.member} can do nothing now.` : "Nobody has an action left to use."),
    surrender && button("Surrender…", () => page.give(surrender), { class: "quiet apart" }),
    favourControls(page.favour, "Next roll"),
  ];
}
