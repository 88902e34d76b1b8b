// The forms for a story: objectives, openings and motives. They edit a side or a ship as an encounter file holds it.

import { button, checkbox, h, input, labelled, redraw, select } from "./dom.js";
import { asId, fold, isOn, listed, live, put, refresh, squareInput } from "./fields.js";
import { isMapping } from "./patches.js";

/**
 * What the forms need of the page that holds them.
 * @typedef {object} Teller
 * @property {Server.RulesetForms} ruleset
 * @property {(side: Side) => string[]} names Those by which a side's ships can be named.
 * @property {() => void} changed
 * @property {(take: (square: Square) => void) => void} [pickSquare]
 */

const MOST_OBJECTIVES = 6;
const KINDS = {
  defeat: "defeat them all",
  destroy: "destroy a ship",
  capture: "capture a ship",
  escape: "escape",
  survive: "survive",
  protect: "protect a ship",
  reach: "reach a square",
};
const MOTIVES = ["flees_at", "surrenders_at", "flees_without", "targets"];

/** @param {Side} side @returns {Side} */
const other = (side) => (side === "players" ? "enemies" : "players");

/**
 * A box to tick for each ship. A name that was typed stays, even if no ship has it. `none` offers an empty list.
 * @param {Teller} teller
 * @param {{ label: string, holder: Mapping, key: string, path: string, side: Side, own?: boolean, none?: boolean }} field
 */
function shipNames(teller, { label, holder, key, path, side, own, none }) {
  /** @param {string[] | null} names */
  const set = (names) => {
    if (names) holder[key] = names.length === 1 && !Array.isArray(holder[key]) ? names[0] : names;
    else if (key in KINDS) holder[key] = [];
    else delete holder[key];
    teller.changed();
    refresh(field);
  };
  const chosen = () => listed(holder[key]).map(String);
  const all = () => {
    const offered = teller.names(side).filter((name) => !own || name !== holder.name);
    return [...offered, ...chosen().filter((name) => !offered.map(asId).includes(asId(name)))];
  };
  /** @param {string} name */
  const box = (name) => {
    const rest = chosen().filter((each) => asId(each) !== asId(name));
    /** @param {boolean} on */
    const tick = (on) => set(on ? [...rest, name] : rest.length ? rest : null);
    return checkbox(name, rest.length < chosen().length, tick, { "data-id": `${path} ${name}` });
  };
  /** @param {boolean} on */
  const exempt = (on) => set(on ? [] : null);
  const boxes = () => [
    all().map(box),
    none && checkbox("none, unlike its side", key in holder && !chosen().length, exempt, { "data-id": path }),
  ];
  const field = h(
    "fieldset",
    { "data-path": path },
    h("legend", {}, label),
    live(() => [all(), holder[key]], boxes, { class: "words" }),
  );
  return field;
}

/**
 * @param {Teller} teller
 * @param {string} label
 * @param {Mapping} holder
 * @param {string} key
 * @param {string} path Of the holder.
 * @param {string} placeholder
 */
function figure(teller, label, holder, key, path, placeholder) {
  /** @param {string} typed */
  const edit = (typed) => {
    const isPercentage = key.endsWith("_at") && /^\d+$/.test(typed.trim());
    if (key in KINDS && !typed) holder[key] = "";
    else put(holder, key, isPercentage ? `${typed.trim()}%` : typed);
    teller.changed();
  };
  return labelled(label, input(holder[key], edit, { placeholder, "data-id": `${path}.${key}` }), {
    "data-path": `${path}.${key}`,
  });
}

/** @param {Teller} teller @param {string} label @param {Mapping} holder @param {string} key @param {string} path */
function flag(teller, label, holder, key, path) {
  /** @param {boolean} on */
  const tick = (on) => {
    put(holder, key, on || null);
    teller.changed();
  };
  return h("div", { class: "words wide", "data-path": `${path}.${key}` }, checkbox(label, isOn(holder[key]), tick));
}

/** @param {Teller} teller @param {Side} side @param {Mapping} holder @param {string} path @param {boolean} isShip */
function motives(teller, side, holder, path, isShip) {
  const blank = isShip ? "as its side" : "never, or 40%";
  /** @param {string} label @param {string} key @param {Side} whose */
  const ships = (label, key, whose) =>
    shipNames(teller, { label, holder, key, path: `${path}.${key}`, side: whose, own: isShip, none: isShip });
  return [
    figure(teller, "flees at this much hull", holder, "flees_at", path, blank),
    figure(teller, "surrenders at", holder, "surrenders_at", path, blank),
    ships("flees once these are lost", "flees_without", side),
    ships("goes for", "targets", other(side)),
  ];
}

/**
 * @param {string} summary
 * @param {Mapping} holder
 * @param {string} path
 * @param {string[]} keys Any one opens it.
 * @param {() => Content} content
 */
const folded = (summary, holder, path, keys, content) =>
  fold(holder, "story", summary, () => h("div", { class: "fields" }, content()), {
    open: keys.some((key) => key in holder),
    "data-holds": keys.map((key) => `${path}.${key}`).join("|"),
  });

/** @param {Teller} teller @param {Side} side @param {Mapping} ship @param {string} path */
export const shipStory = (teller, side, ship, path) =>
  folded("Arrival and motives", ship, path, ["arrives", "hidden", ...MOTIVES], () => [
    (teller.ruleset.has_hiding || "hidden" in ship) && flag(teller, "enters hidden", ship, "hidden", path),
    figure(teller, "arrives in round", ship, "arrives", path, "at once"),
    motives(teller, side, ship, path, true),
  ]);

/** @param {Typed} typed @returns {Mapping} A plain `destroy` has no key. */
const spelledOut = (typed) => (isMapping(typed) ? typed : {});

/** @param {Teller} teller @param {Side} side @param {string} kind @returns {Mapping} */
function newObjective(teller, side, kind) {
  const [own] = teller.names(side),
    [foe] = teller.names(other(side));
  const details = { destroy: foe, capture: foe, escape: own, protect: own, survive: 8, reach: [0, 0] };
  return Object.fromEntries(Object.entries(details).filter(([key]) => key === kind));
}

/**
 * @param {Teller} teller
 * @param {Side} side
 * @param {Mapping} aim
 * @param {string} kind
 * @param {string} path
 * @param {() => void} draw
 */
function objectiveFields(teller, side, aim, kind, path, draw) {
  /** @param {string} label @param {string} key @param {Side} whose */
  const ships = (label, key, whose) =>
    shipNames(teller, { label, holder: aim, key, path: `${path}.${key}`, side: whose });
  /** @param {Square} square */
  const take = (square) => {
    aim.reach = square;
    teller.changed();
    draw();
  };
  const typed = () => {
    aim.reach ??= [];
    teller.changed();
  };
  if (kind === "destroy" || kind === "capture") return ships(`ships to ${kind}`, kind, other(side));
  if (kind === "escape") return ships("ships that must escape", kind, side);
  if (kind === "survive") return figure(teller, "rounds", aim, kind, path, "");
  if (kind === "protect")
    return [figure(teller, "rounds", aim, "rounds", path, "to the end"), ships("ships to protect", kind, side)];
  return (
    kind === "reach" && [
      labelled("square", squareInput(aim, "reach", typed), { "data-path": `${path}.reach` }),
      button("Pick on the map", () => teller.pickSquare?.(take), { id: `${path} pick` }),
      figure(teller, "rounds in a row", aim, "rounds", path, "1"),
      ships("by one of these, or else by any ship", "ship", side),
    ]
  );
}

/** @param {Teller} page @param {Side} name @param {Mapping} side */
function objectives(page, name, side) {
  const aims = listed(side.objective ?? "destroy").map(spelledOut);
  const box = h("fieldset", { class: "objectives", "data-path": `${name}.objective` });
  /** @type {Teller} */
  const teller = {
    ...page,
    changed() {
      const typed = aims.map((aim) => (Object.keys(aim).length ? aim : "destroy"));
      if (typed.length === 1 && typed[0] === "destroy") delete side.objective;
      else side.objective = typed.length === 1 && !Array.isArray(side.objective) ? typed[0] : typed;
      page.changed();
    },
  };
  /** @param {number} index @param {number} gone @param {Mapping[]} added */
  const splice = (index, gone, ...added) => {
    aims.splice(index, gone, ...added);
    teller.changed();
    draw();
  };
  /** @param {Mapping} aim @param {number} index */
  const row = (aim, index) => {
    const path = `${name}.objective${Array.isArray(side.objective) ? `[${index}]` : ""}`;
    const kind = Object.keys(KINDS).find((key) => key in aim) ?? "defeat";
    /** @param {string} chosen */
    const choose = (chosen) => splice(index, 1, newObjective(teller, name, chosen));
    return h(
      "div",
      { class: "fields item", "data-path": path },
      labelled(
        index ? "or" : "objective",
        select(Object.entries(KINDS), kind, choose, { "data-id": `${name} aim ${index}` }),
      ),
      objectiveFields(teller, name, aim, kind, path, draw),
      aims.length > 1 && button("Drop it", () => splice(index, 1), { class: "quiet" }),
    );
  };
  const draw = () =>
    redraw(
      box,
      h("legend", {}, "They win by any one of these"),
      aims.map(row),
      button("Add an objective", () => splice(aims.length, 0, newObjective(teller, name, "survive")), {
        id: `${name} add aim`,
        disabled: aims.length >= MOST_OBJECTIVES,
      }),
    );
  draw();
  return box;
}

/** @param {Teller} teller @param {Side} name @param {Mapping} side */
export const sideStory = (teller, name, side) => [
  objectives(teller, name, side),
  flag(teller, "surprised: no turn or reaction in round 1", side, "surprised", name),
  folded("Motives of the whole side", side, name, MOTIVES, () => motives(teller, name, side, name, false)),
];
