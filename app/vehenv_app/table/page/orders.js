// Giving an order: a member, a verb, and then whatever it leaves to choose.

import { bestOf, isSettled, nextQuestion, orderBranches, sightsOf } from "./aiming.js";
import { mark } from "./cards.js";
import { button, dialog, h, percent, titled } from "./dom.js";
import { listKeys } from "./keys.js";
import { catches } from "./map.js";
import { boonControls } from "./rolls.js";

/** @import { BattlePage } from "./battle.js" */
/** @import { Branch, Option } from "./aiming.js" */

/** @type {Record<string, string>} */
const SHIP_KEYS = { end_turn: "e", escape: "x" };
const ORDER_KEYS = listKeys("fghijklnqvwy");
const LIST_KEYS = listKeys();
/** @type {Record<string, string>} */
const QUESTIONS = { weapon: "With what?", ship: "At whom?", hardpoint: "At which part?", dir: "Which way?" };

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

/** @param {Option[]} options */
function bestFigures(options) {
  const best = figures(bestOf(options).choice);
  return (best && options.some(({ choice }) => figures(choice) !== best) ? "best " : "") + best;
}

/** @param {Option[]} options */
function shotsOf([{ group }, ...others]) {
  const isLimited = !group.ability && group.supply?.left != null && others.every((each) => each.group === group);
  return isLimited && ` (${group.supply?.text})`;
}

/**
 * Listeners that show something on the map while the pointer or the keyboard is on a control.
 * @param {BattlePage} page
 * @param {Sights} sights
 */
function sighting(page, sights) {
  if (!sights.range && !sights.footprint) return {};
  const show = () => page.aim(sights),
    hide = () => page.sights === sights && !page.steps.length && page.aim(null);
  return { onpointerenter: show, onfocus: show, onpointerleave: hide, onblur: hide };
}

/** @param {BattlePage} page @param {Branch} branch @param {number} index @param {boolean} isExplained */
function orderButton(page, branch, index, isExplained) {
  const { label, options } = branch,
    [{ group, choice }] = options;
  const target = group.ability && !group.range ? "" : choice.label;
  const text = isSettled(options) ? [label, target].filter(Boolean).join(" → ") : `${label}…`;
  return button(
    row([text, shotsOf(options)], bestFigures(options), isExplained && group.about),
    () => page.narrow(branch),
    {
      key: group.verb === "pass" ? "p" : ORDER_KEYS[index],
      class: "order",
      title: `${group.about} ${group.rule}`,
      ...sighting(page, sightsOf(options)),
    },
  );
}

/** A verb is explained once. @param {BattlePage} page */
function orderButtons(page) {
  const branches = orderBranches(page.state.groups),
    abouts = branches.map(({ options }) => options[0].group.about);
  return branches.map((branch, index) => orderButton(page, branch, index, abouts.indexOf(abouts[index]) === index));
}

/** @param {Server.Choice} choice */
const caughtBy = ({ footprint, harm_to_allies }) =>
  footprint &&
  `It ${catches(footprint)}.${harm_to_allies ? ` Avg ${Math.round(harm_to_allies)} to its own side.` : ""}`;

/** A ship is picked by its letter on the map. @param {BattlePage} page @param {Option[]} options */
function question(page, options) {
  const { key, branches } = nextQuestion(options),
    [{ group }] = options;
  /** @param {Branch} branch @param {number} index */
  const answer = (branch, index) => {
    const ship = key === "ship" && page.state.ships.find(({ name }) => name === branch.label);
    const about = branch.options.length === 1 && caughtBy(branch.options[0].choice);
    const label = [ship && mark(ship), branch.label, key === "weapon" && shotsOf(branch.options)];
    return button(row(label, bestFigures(branch.options), about), () => page.narrow(branch), {
      key: ship ? `${ship.mark} ${index < 10 ? LIST_KEYS[index] : ""}`.trim() : LIST_KEYS[index],
      capless: !!ship,
      class: "order",
      ...sighting(page, sightsOf(branch.options)),
    });
  };
  return h(
    "section",
    { class: "question", "data-keys": true },
    h("h3", {}, `${page.state.member ?? page.state.deciding}: ${page.steps.map((step) => step.label).join(" → ")}`),
    h("p", {}, QUESTIONS[key], " ", h("small", {}, `${group.about} ${group.rule}`)),
    branches.map(answer),
    h(
      "div",
      { class: "row" },
      button("Back", () => page.widen(), { key: "Escape" }),
      page.areaOrder && button("Pick a square", () => page.map.focus(), { key: "m ." }),
    ),
    boonControls(page),
  );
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
  if (state.hindrances.length) return state.hindrances.join(" ");
  return state.member ? `${state.member} can do nothing now.` : "Nobody has an action left to use.";
}

/** @param {BattlePage} page */
function members(page) {
  const { crew } = page.ship(page.state.deciding);
  const next = crew[(crew.findIndex(({ name }) => name === page.state.member) + 1) % crew.length];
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
        key: index < 10 ? `Shift+${LIST_KEYS[index]}` : null,
        id: `member ${member.name}`,
        "aria-pressed": String(member.name === page.state.member),
        class: member.ready ? "member" : "member spent",
      },
    );
  return h(
    "div",
    { class: "row", role: "group", "aria-label": "Crew" },
    crew.map(tab),
    crew.length > 10 && button("Next", () => page.chooseMember(next.name), { key: "]", class: "quiet" }),
  );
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
  if (page.options) return question(page, page.options);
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
    state.groups.length ? orderButtons(page) : h("p", {}, nothingToDo(page)),
    unusable(page),
    surrender && button("Surrender…", () => page.give(surrender), { class: "quiet apart" }),
    boonControls(page),
  ];
}
