// Ship cards, the turn order and the log: all that the GM's page and the players' have in common.

import { h, redraw } from "./dom.js";
import { required } from "./required.js";

const MOST_IN_FULL = 3;

/** @param {Ship} ship */
export const mark = (ship) => h("span", { class: `mark ${ship.side}`, title: ship.side }, ship.mark);

/** Lost or gone, and not just yet to come. @param {Ship} ship */
export const isOut = (ship) => ship.status !== "active" && ship.status !== "waiting";

/** The round in which a waiting ship enters. @param {Ship} ship */
export const arrival = (ship) => ("arrives" in ship ? ship.arrives : null);

/** @param {Ship} ship */
export const statusOf = (ship) => {
  if (ship.creature && ship.status === "destroyed") return "slain";
  return arrival(ship) ? `arrives in round ${arrival(ship)}` : ship.status;
};

/** @param {string} [owner] @returns {(effect: Server.Effect) => Content} */
const effect =
  (owner) =>
  ({ name, ends }) =>
    h("li", { class: "effect" }, h("b", {}, owner ? `${owner}: ${name}` : name), ends && ` ${ends}`);

/** @param {Server.Gauge} gauge */
const gauge = ({ name, value, most }) =>
  h(
    "div",
    { class: "gauge" },
    h("span", {}, name),
    h("meter", { max: most, value, low: most / 4, high: most / 2, optimum: most, "aria-label": name }),
    h("b", {}, `${value}/${most}`),
  );

/** @param {Server.PartCard} part */
const partLine = (part) =>
  h(
    "li",
    {},
    h("b", {}, part.name),
    `: ${part.text}`,
    part.state && h("em", {}, ` ${part.state}`),
    part.notes && ` (${part.notes})`,
  );

/** @param {Server.AbilityCard} ability */
const owned = ({ name, member }) => (member ? `${name} (${member})` : name);

/** @param {Server.AbilityCard} ability */
const abilityLine = (ability) =>
  h("li", {}, h("b", {}, owned(ability)), `: ${ability.text}`, ability.notes && ` (${ability.notes})`);

/** What is left of each weapon and ability that can run out. @param {Server.Card} ship */
function supplies({ weapons, abilities }) {
  const allowed = abilities.filter((each) => !each.banned).map((each) => ({ ...each, name: owned(each) }));
  /** @param {{ name: string, supply: Server.Supply | null }} part */
  const line = ({ name, supply }) =>
    supply && h("li", { class: !supply.ready && "spent" }, h("span", {}, name), " ", h("b", {}, supply.text));
  const lines = [...weapons, ...allowed].map(line).filter(Boolean);
  return lines.length > 0 && h("ul", { class: "supplies", "aria-label": "Uses and shots" }, lines);
}

/** @param {Server.Card} ship */
function toAct({ to_act, creature }) {
  if (creature) return to_act.length ? `It has ${to_act[0]}.` : "It has acted.";
  return to_act.length ? `Yet to act: ${to_act.join(", ")}` : "Everyone has acted.";
}

/** @param {Server.Sighting} ship */
const looks = (ship) => [h("p", {}, `Looks ${ship.looks}.`), h("ul", { class: "flags" }, ship.effects.map(effect()))];

/** What is amiss with a ship, as far as it is known. @param {Ship} ship */
export function troubles(ship) {
  if ("looks" in ship) return [];
  const parts = [...(ship.hardpoints.length ? ship.hardpoints : ship.weapons), ...ship.crew];
  return [
    ...(ship.fleeing ? ["fleeing"] : []),
    ...ship.states,
    ...parts.filter((part) => part.state).map((part) => `${part.name} ${part.state}`),
  ];
}

/** @param {Server.Card} ship @param {boolean} isActive */
function standing(ship, isActive) {
  const amiss = troubles(ship);
  return [
    ship.gauges.map(gauge),
    h("p", {}, ship.figures.slice(0, 2).join(" · ")),
    h(
      "ul",
      { class: "flags" },
      amiss.map((text) => h("li", { class: "amiss" }, `⚠ ${text}`)),
      ship.effects.map(effect()),
      [...ship.crew, ...ship.weapons].map((part) => part.effects.map(effect(part.name))),
    ),
    supplies(ship),
    ship.unseen &&
      h("p", { class: "secret" }, `The ${ship.side === "enemies" ? "players" : "enemies"} know nothing of it.`),
    ship.motives.length > 0 && h("p", { class: "motives" }, `It ${ship.motives.join("; ")}.`),
    isActive && ship.notes && h("p", { class: "notes" }, ship.notes),
    isActive && h("p", {}, toAct(ship)),
  ];
}

/** @param {Server.Card} ship @param {boolean} isActive @param {Set<string>} opened */
function statBlock(ship, isActive, opened) {
  /** @param {On<HTMLDetailsElement>} event */
  const ontoggle = (event) => opened[event.target.open ? "add" : "delete"](ship.name);
  const modules = ship.hardpoints.filter((part) => !ship.weapons.some((weapon) => weapon.name === part.name));
  return h(
    "details",
    { open: opened.has(ship.name), ontoggle },
    h("summary", { "data-id": `details ${ship.name}` }, "Stat block"),
    h(
      "p",
      {},
      [ship.kind, `at [${ship.at.join(", ")}]`, `heading ${ship.heading.toUpperCase()}`, ...ship.figures.slice(2)].join(
        ", ",
      ),
    ),
    [ship.weapons, modules, ship.crew].map((parts) => parts.length > 0 && h("ul", {}, parts.map(partLine))),
    ship.abilities.length > 0 && h("ul", {}, ship.abilities.map(abilityLine)),
    !isActive && ship.notes && h("p", { class: "notes" }, ship.notes),
  );
}

/**
 * `opened` holds the names of the ships whose details are showing.
 * @param {Ship} ship
 * @param {{ active?: string | null, opened?: Set<string>, extra?: Content, isBrief?: boolean, onclick?: Listener }} options
 */
export function card(ship, { active, opened = new Set(), extra, isBrief, onclick } = {}) {
  const isActive = ship.name === active,
    isLost = isOut(ship);
  const brief = [
    troubles(ship).length > 0 && h("span", { class: "amiss", title: troubles(ship).join(", ") }, "⚠"),
    ship.status === "active" && "gauges" in ship
      ? gauge(ship.gauges[0])
      : h("small", {}, "looks" in ship ? ship.looks : statusOf(ship)),
  ];
  return h(
    "article",
    {
      class: `card${isActive ? " active" : ""}${isLost ? " out" : ""}${arrival(ship) ? " to-come" : ""}${isBrief ? " brief" : ""}`,
      "aria-label": ship.name,
    },
    h(
      "h3",
      { onclick },
      mark(ship),
      h("span", { title: ship.name }, ship.name),
      isBrief ? brief : h("small", {}, ship.status !== "active" ? statusOf(ship) : isActive ? "▶ its turn" : ship.kind),
    ),
    !isBrief && [
      !isLost && ("looks" in ship ? looks(ship) : standing(ship, isActive)),
      "gauges" in ship && statBlock(ship, isActive, opened),
      !isLost && extra,
    ],
  );
}

/**
 * Every ship's card. In a large battle each is one line, but for the one that is `inspected` or else active.
 * @param {Turns} state
 * @param {Ship[]} ships
 * @param {{ opened: Set<string>, inspected?: string | null, inspect?: (name: string) => unknown,
 *   extra?: (ship: Ship) => Content }} options
 */
export const roster = (state, ships, { opened, inspected, inspect, extra }) =>
  fromActive(state, ships).map((ship) =>
    card(ship, {
      active: state.active,
      opened,
      extra: extra?.(ship),
      isBrief: ships.length > MOST_IN_FULL && ship.name !== (inspected ?? state.active),
      onclick: inspect && (() => inspect(ship.name)),
    }),
  );

/** @param {Turns} state @param {Ship[]} ships */
const inTurnOrder = (state, ships) =>
  state.turn_order.map((name) => required(ships.find((ship) => ship.name === name)));

/**
 * From the active ship on, then those to come, and those that are out last.
 * @param {Turns} state
 * @param {Ship[]} ships
 */
export function fromActive(state, ships) {
  const order = inTurnOrder(state, ships),
    first = Math.max(0, state.turn_order.indexOf(state.active ?? ""));
  return [...order.slice(first), ...order.slice(0, first)].sort(
    (one, other) => Number(isOut(one)) - Number(isOut(other)) || (arrival(one) ?? 0) - (arrival(other) ?? 0),
  );
}

/** @param {Turns} state @param {Ship[]} ships */
export function turnOrder(state, ships) {
  const order = inTurnOrder(state, ships).filter((ship) => ship.status === "active");
  /** @param {Ship} ship */
  const entry = (ship) => {
    const isActive = ship.name === state.active;
    return h(
      "li",
      { "aria-current": isActive && "step", title: ship.name },
      isActive && "▶ ",
      mark(ship),
      (isActive || order.length <= 5) && h("span", { class: "name" }, ship.name),
    );
  };
  return h("ol", { class: "turns", "aria-label": "Turn order" }, order.map(entry));
}

/** @param {Server.Line} line */
export const logLine = (line) => h("li", { class: `line-${line.kind}`, title: line.rule }, line.text);

/** @param {HTMLElement} element @param {Server.Line[]} lines */
export function drawLog(element, lines) {
  redraw(element, h("ol", {}, lines.map(logLine)));
  element.scrollTop = element.scrollHeight;
}

/** @param {string} winner */
export const verdict = (winner) => (winner === "draw" ? "The battle is a draw." : `The ${winner} win.`);
