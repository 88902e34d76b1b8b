// A ship's form. It edits the ship as an encounter file holds it, and its blank fields show what the ship inherits.

import { button, h, input, labelled, select, words } from "./dom.js";
import { asId, fieldOf, fieldsOf, fold, isOn, live, put, refresh } from "./fields.js";
import { required } from "./required.js";

export { placeProblems, put, squareInput } from "./fields.js";

const OWN_CREATURE = "(creature)";
const NEW_CREATURE = { creature: true, hp: 100, ac: 13, speed: 6, weapons: [{ name: "Bite", damage: "2d10+4" }] };
const IN_FIRST_ROW = ["name", "base", "tier"];
const OF_EITHER_KIND = ["notes", "abilities"];

/** @type {WeakMap<Mapping, Record<string, Mapping>>} What was typed for a ship while it was of another kind. */
const setAside = new WeakMap();

/** @param {ShipEditing} editing @returns {Mapping} */
const inheritedBy = ({ ruleset, ship, source }) =>
  source?.()?.keys ?? ruleset.ships[asId(ship.base)] ?? ruleset.creatures[asId(ship.base)] ?? {};

/** @param {ShipEditing} editing */
const isCreature = (editing) => isOn(editing.ship.creature ?? inheritedBy(editing).creature);

/** A list such as airship's `weapons` stands in for the field that it goes into. @param {ShipEditing} editing */
function statFields(editing) {
  const { ruleset, ship } = editing;
  if (isCreature(editing)) return ruleset.creature_fields.filter((each) => !IN_FIRST_ROW.includes(each.key));
  return ruleset.ship_fields
    .filter((each) => !IN_FIRST_ROW.includes(each.key))
    .flatMap((field) => {
      const others = Object.keys(ruleset.folded).filter((key) => ruleset.folded[key] === field.key && key in ship);
      return [...(others.length && !(field.key in ship) ? [] : [field]), ...others.map((key) => ({ ...field, key }))];
    });
}

/** The keys typed for the ship that take the place of its base's. @param {ShipEditing} editing */
function overriding(editing) {
  const { ruleset, ship } = editing;
  if (ship.base == null) return [];
  const keys = statFields(editing).map((field) => field.key);
  return keys.filter((key) => key in ship && (ruleset.folded[key] ?? key) in inheritedBy(editing));
}

/**
 * What was typed stays. A creature cannot have a ship's crew and guns, so those wait until it is a ship again.
 * @param {ShipEditing} editing
 * @param {string} base
 */
function rebase(editing, base) {
  const { ruleset, ship } = editing;
  const was = !isCreature(editing) ? "ship" : isOn(ship.creature) && ship.base == null ? OWN_CREATURE : "creature";
  const design = editing.designs?.[base] ?? { base };
  const is =
    base === OWN_CREATURE
      ? base
      : isOn(design.creature) || asId(design.base) in ruleset.creatures
        ? "creature"
        : "ship";
  if (was !== is) {
    const keys = [...statFields(editing).map((each) => each.key), "creature"];
    const leaving = keys.filter((key) => key in ship && !OF_EITHER_KIND.includes(key));
    const aside = { ...setAside.get(ship), [was]: Object.fromEntries(leaving.map((key) => [key, ship[key]])) };
    for (const key of leaving) delete ship[key];
    Object.assign(ship, aside[is] ?? (is === OWN_CREATURE ? structuredClone(NEW_CREATURE) : {}));
    setAside.set(ship, { ...aside, [is]: {} });
  }
  put(ship, "base", base === OWN_CREATURE ? null : base);
}

/** @param {ShipEditing} editing */
function baseChoice(editing) {
  const { ruleset, ship, path, changed } = editing,
    designs = Object.keys(editing.designs ?? {});
  const creatures = Object.keys(ruleset.creatures).map((id) => [id, `creature: ${words(id)}`]);
  const bases = [
    ["", ship.from == null ? "(its own stats)" : "(as in its file)"],
    ...designs.map((id) => [id, `design: ${words(id)}`]),
    ...Object.keys(ruleset.ships).filter((id) => !designs.includes(id)),
    ...creatures,
    ...(creatures.length ? [[OWN_CREATURE, "creature: your own"]] : []),
  ];
  /** @param {string} base */
  const choose = (base) => {
    rebase(editing, base);
    changed();
  };
  const chosen = ship.base == null ? (isOn(ship.creature) ? OWN_CREATURE : "") : asId(ship.base);
  return labelled("stock ship", select(bases, chosen, choose, { "data-id": `${path}.base` }), {
    "data-path": `${path}.base`,
  });
}

/** Beside a party's file, the name picks one of its ships. @param {ShipEditing} editing */
function nameField(editing) {
  const { ruleset, ship, path, changed, source } = editing;
  const field = required(ruleset.ship_fields.find((each) => each.key === "name")),
    party = () => source?.()?.party ?? [];
  /** @param {string} name */
  const choose = (name) => {
    put(ship, "name", name);
    changed();
  };
  const choice = () =>
    labelled(
      "ship of the party",
      select([["", "(all of them)"], ...party().map((name) => [name, name])], ship.name ?? "", choose, {
        "data-id": `${path}.name`,
      }),
      { "data-path": `${path}.name` },
    );
  return live(
    () => [party(), !party().length && inheritedBy(editing).name],
    () => (party().length ? choice() : fieldOf(field, ship, inheritedBy(editing).name, `${path}.name`, changed)),
  );
}

/** @param {ShipEditing} editing @param {() => void} redrawStats */
function inheritanceNote(editing, redrawStats) {
  const { ship, changed } = editing,
    waiting = () => Object.keys(setAside.get(ship)?.ship ?? {});
  const drop = () => {
    for (const key of overriding(editing)) delete ship[key];
    redrawStats();
    changed();
  };
  const content = () => [
    overriding(editing).length > 0 && [
      `It has its own ${overriding(editing).map(words).join(", ")}. `,
      button(`Use the ${words(asId(ship.base))}'s`, drop, { class: "link" }),
    ],
    waiting().length > 0 && ` Its ${waiting().map(words).join(", ")} will come back if you make it a ship again.`,
  ];
  return live(() => [overriding(editing), waiting(), ship.base], content, { class: "notes" });
}

/** @param {ShipEditing} given */
export function shipEditor(given) {
  const { ruleset, ship, path, extras, below, isDesign } = given;
  const changed = () => {
    given.changed();
    refresh(form);
  };
  const editing = { ...given, changed },
    tier = required(ruleset.ship_fields.find((each) => each.key === "tier"));
  let resets = 0;
  /** @param {string} value */
  const count = (value) => {
    put(ship, "count", value);
    changed();
  };
  const stats = () =>
    fold(
      ship,
      isCreature(editing) ? "creature's stats" : "stats",
      isCreature(editing) ? "Stats, weapons and abilities" : "Stats, weapons and crew",
      () =>
        live(
          () => [inheritedBy(editing), resets],
          () => fieldsOf(statFields(editing), ship, inheritedBy(editing), path, changed),
        ),
      {
        open: isOn(ship.creature) && setAside.has(ship),
        "data-holds": statFields(editing)
          .map((field) => `${path}.${field.key}`)
          .join("|"),
      },
    );
  const form = h(
    "div",
    { class: "ship-form", "data-path": path },
    h(
      "div",
      { class: "fields" },
      !isDesign && nameField(editing),
      baseChoice(editing),
      live(
        () => inheritedBy(editing).tier,
        () => fieldOf(tier, ship, inheritedBy(editing).tier ?? "regular", `${path}.tier`, changed),
      ),
      !isDesign &&
        labelled(
          "count",
          input(ship.count, count, { placeholder: 1, inputmode: "numeric", "data-id": `${path}.count` }),
          {
            "data-path": `${path}.count`,
          },
        ),
      extras,
    ),
    inheritanceNote(editing, () => resets++),
    below,
    live(() => [isCreature(editing), isOn(ship.creature)], stats),
  );
  return form;
}

/**
 * For a ship that is part of no document. `extras` are more controls for its first row, and `story` goes below that.
 * @param {Server.RulesetForms} ruleset
 * @param {Mapping} ship
 * @param {string} path
 * @param {() => void} changed
 * @param {Content} story
 * @param {Content[]} extras
 */
export const shipForm = (ruleset, ship, path, changed, story, ...extras) =>
  shipEditor({ ruleset, ship, path, changed, below: story, extras });
