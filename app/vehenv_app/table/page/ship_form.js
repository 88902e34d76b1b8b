// A ship's form, drawn from the ruleset's fields. It edits the ship as an encounter file holds it.

import { button, checkbox, h, input, labelled, redraw, select, titled, words } from "./dom.js";
import { required } from "./required.js";

const OWN_CREATURE = "(creature)";
const NEW_CREATURE = { creature: true, hp: 100, ac: 13, speed: 6, weapons: [{ name: "Bite", damage: "2d10+4" }] };
/** What an ability's blank fields show, where its base gives nothing. */
const ABILITY_HINTS = {
  cost: "action",
  uses: "no limit",
  uses_left: "all",
  recharge: "none, or 5-6",
  range: "6, or 120 ft.",
  area: "a radius",
  attack: "+7, or own",
  save: "a DC, or own",
  check: "a DC",
  affects: "hull",
};
const NEW_ABILITY = { name: "New ability", damage: "2d6" };

/** @param {unknown} text */
export const asId = (text) =>
  String(text)
    .trim()
    .toLowerCase()
    .replace(/[\s_-]+/g, "_");
/** @param {Typed} value @returns {Typed[]} */
export const listed = (value) => (value == null ? [] : [value].flat());
/** @param {Typed} value */
export const isOn = (value) => value != null && !/^(no|n|false|off|0)$/i.test(String(value).trim());
/** @param {Typed} value */
const asText = (value) => (Array.isArray(value) ? value.join("/") : (value ?? ""));

/**
 * Set a key, or with a blank value leave it out. Whole numbers are kept as numbers, for the sake of the file.
 * @param {Mapping} holder
 * @param {string} key
 * @param {unknown} value
 */
export function put(holder, key, value) {
  if (value === "" || value == null) delete holder[key];
  else holder[key] = /^(0|-?[1-9]\d{0,8})$/.test(String(value)) && !Array.isArray(value) ? Number(value) : value;
}

/** @param {Typed} item @param {Server.Field} field @returns {Mapping} */
function spelledOut(item, field) {
  const entries =
    typeof item === "object" && !Array.isArray(item) ? Object.entries(item) : [[field.fields[0].key, item]];
  const { roles, ...rest } = Object.fromEntries(entries.map(([key, value]) => [asId(key), value]));
  return roles ? { ...rest, role: [...listed(rest.role), ...listed(roles)] } : rest;
}

/**
 * @param {Server.Field} field
 * @param {Mapping} holder
 * @param {Typed} inherited
 * @param {string} path
 * @param {() => void} changed
 */
function checkboxes(field, holder, inherited, path, changed) {
  const chosen = new Set(listed(holder[field.key] ?? inherited).map(asId));
  /** @param {string} word @param {boolean} on */
  const toggle = (word, on) => {
    chosen[on ? "add" : "delete"](word);
    holder[field.key] = [...chosen];
    changed();
  };
  /** @param {string} word */
  const box = (word) => checkbox(words(word), chosen.has(word), (on) => toggle(word, on));
  return h(
    "fieldset",
    { class: "words", "data-path": path },
    h("legend", {}, words(field.key)),
    [...new Set([...field.choices, ...chosen])].map(box),
  );
}

/** @param {Server.Field} field @param {Mapping} holder @param {string} path @param {() => void} changed */
function skills(field, holder, path, changed) {
  /** @type {Mapping} */
  const totals = Object.fromEntries(Object.entries(holder.skills ?? {}).map(([key, total]) => [asId(key), total]));
  /** @param {string} skill @returns {(value: string) => void} */
  const edit = (skill) => (value) => {
    put(totals, skill, value);
    put(holder, "skills", Object.keys(totals).length ? totals : null);
    changed();
  };
  /** @param {string} skill */
  const one = (skill) =>
    labelled(words(skill), input(totals[skill], edit(skill), { inputmode: "numeric" }), {
      "data-path": `${path}.${skill}`,
    });
  const all = [...new Set([...field.choices, ...Object.keys(totals)])];
  return h(
    "details",
    { class: "wide", open: "skills" in holder },
    h("summary", {}, "Skill totals from the character sheet"),
    h("div", { class: "fields" }, all.map(one)),
  );
}

/**
 * One mapping, which replaces the whole of any that is inherited. A bare word in it stands for a switch that is on.
 * @param {Server.Field} field
 * @param {Mapping} holder
 * @param {Typed} inherited
 * @param {string} path
 * @param {() => void} changed
 */
function mapping(field, holder, inherited, path, changed) {
  const entries = listed(holder[field.key] ?? inherited).flatMap((each) =>
    typeof each === "object" ? Object.entries(each) : [[each, null]],
  );
  const keys = Object.fromEntries(entries.map(([key, value]) => [asId(key), value ?? "yes"]));
  const edited = () => {
    put(holder, field.key, Object.keys(keys).length ? keys : null);
    changed();
  };
  return h(
    "fieldset",
    { "data-path": path },
    h("legend", {}, words(field.key)),
    fieldsOf(field.fields, keys, {}, path, edited),
  );
}

/**
 * @param {Server.Field} field
 * @param {Mapping} holder
 * @param {Typed} inherited
 * @param {string} path
 * @param {() => void} changed
 */
function list(field, holder, inherited, path, changed) {
  const items = listed(holder[field.key] ?? structuredClone(inherited)).map((item) => spelledOut(item, field));
  const box = h("fieldset", { class: "list", "data-path": path });
  const edited = () => {
    if (items.length || inherited != null || !field.stock) holder[field.key] = items;
    else delete holder[field.key];
    changed();
  };
  /** @param {() => unknown} change */
  const resize = (change) => () => {
    change();
    edited();
    draw();
  };
  /** @type {Mapping | undefined} */
  let newest;
  const first = field.fields[0];
  /** @param {Mapping} item */
  const title = (item) => {
    const kind = first.key === "name" ? "" : listed(item[first.key]).map(words).join(" and ");
    const named = [item.name, kind, item.damage].filter(Boolean).join(": ") || "new";
    return item.count ? `${named} ×${item.count}` : named;
  };
  /** @param {Mapping} item @param {number} index */
  function row(item, index) {
    const summary = h("summary", {}, title(item)),
      fields = h("div");
    let { base } = item;
    const drawFields = () =>
      redraw(
        fields,
        fieldsOf(
          field.fields,
          item,
          field.stock ? { ...ABILITY_HINTS, ...field.stock[asId(base)] } : {},
          `${path}[${index}]`,
          itemEdited,
        ),
      );
    function itemEdited() {
      edited();
      redraw(summary, title(item));
      if (base === item.base || !field.stock) return;
      base = item.base;
      drawFields();
    }
    drawFields();
    return h(
      "details",
      { class: "item", open: item === newest, "data-path": `${path}[${index}]` },
      summary,
      fields,
      button(
        "Remove",
        resize(() => items.splice(index, 1)),
        { class: "quiet" },
      ),
    );
  }
  /** @param {Mapping} item */
  const add = (item) =>
    resize(() => {
      newest = item;
      items.push(item);
    })();
  const label = `Add to ${words(field.key)}`;
  const adder = () =>
    field.stock
      ? select(
          [["", `${label}…`], ["own", "one of your own"], ...Object.keys(field.stock)],
          "",
          (base) => add(base === "own" ? { ...NEW_ABILITY } : { base }),
          { "aria-label": label, "data-id": path },
        )
      : button(label, () => add({ [first.key]: first.choices[0] }), { id: path });
  const draw = () => redraw(box, h("legend", {}, titled(field.key)), items.map(row), adder());
  draw();
  return box;
}

/**
 * @param {Server.Field} field
 * @param {Mapping} holder
 * @param {Typed} inherited
 * @param {string} path
 * @param {() => void} changed
 * @returns {HTMLElement}
 */
export function fieldOf(field, holder, inherited, path, changed) {
  if (field.kind === "list") return list(field, holder, inherited, path, changed);
  if (field.kind === "mapping") return mapping(field, holder, inherited, path, changed);
  if (field.kind === "words") return checkboxes(field, holder, inherited, path, changed);
  if (field.kind === "skills") return skills(field, holder, path, changed);
  /** @param {string} value */
  const edit = (value) => {
    put(holder, field.key, value);
    changed();
  };
  const control =
    field.kind === "word"
      ? select(
          [["", inherited == null ? "—" : `(${words(inherited)})`], ...field.choices],
          asId(holder[field.key] ?? ""),
          edit,
          { "data-id": path },
        )
      : input(asText(holder[field.key]), edit, { placeholder: asText(inherited) });
  return labelled(
    words(field.key).replace(/\b(hp|ac)\b/, (short) => short.toUpperCase()),
    control,
    { "data-path": path, class: field.key === "notes" && "wide" },
  );
}

/**
 * @param {Server.Field[]} fields
 * @param {Mapping} holder
 * @param {Mapping} base
 * @param {string} path
 * @param {() => void} changed
 */
const fieldsOf = (fields, holder, base, path, changed) =>
  h(
    "div",
    { class: "fields" },
    fields.map((field) => fieldOf(field, holder, base[field.key], `${path}.${field.key}`, changed)),
  );

/**
 * `extras` are more controls for its first row, and `story` goes below that. Blank fields show what the base gives.
 * @param {Server.RulesetForms} ruleset
 * @param {Mapping} ship
 * @param {string} path
 * @param {() => void} changed
 * @param {Content} story
 * @param {Content[]} extras
 */
export function shipForm(ruleset, ship, path, changed, story, ...extras) {
  const form = h("div", { class: "ship-form", "data-path": path });
  /** @param {string} key */
  const field = (key) => required(ruleset.ship_fields.find((each) => each.key === key));
  const isCreature = () => isOn(ship.creature) || ship.base in ruleset.creatures;
  const stock = () => ruleset.ships[ship.base] ?? ruleset.creatures[ship.base] ?? {};
  const rest = () =>
    (isCreature() ? ruleset.creature_fields : ruleset.ship_fields).filter(
      (each) => !["name", "base", "tier"].includes(each.key),
    );
  const creatures = Object.keys(ruleset.creatures).map((id) => [id, `creature: ${words(id)}`]);
  const bases = [
    ["", "(its own stats)"],
    ...Object.keys(ruleset.ships),
    ...creatures,
    ...(creatures.length ? [[OWN_CREATURE, "creature: your own"]] : []),
  ];
  const tier = h("div");
  /** @type {HTMLDetailsElement} */
  const more = h("details", { ontoggle: () => more.children.length === 1 && drawMore() });
  const summary = h("summary");
  function drawMore() {
    redraw(tier, fieldOf(field("tier"), ship, stock().tier ?? "regular", `${path}.tier`, changed));
    redraw(summary, isCreature() ? "Stats, weapons and abilities" : "Stats, weapons and crew");
    redraw(more, summary, more.open && fieldsOf(rest(), ship, stock(), path, changed));
  }

  /** @param {string} base */
  function rebase(base) {
    const keys = base || isCreature() ? [...rest().map((each) => each.key), "known_as", "creature"] : [];
    for (const key of keys) if (key !== "notes") delete ship[key];
    put(ship, "base", base === OWN_CREATURE ? null : base);
    if (base === OWN_CREATURE) Object.assign(ship, structuredClone(NEW_CREATURE));
    more.open ||= base === OWN_CREATURE;
    drawMore();
    changed();
  }

  drawMore();
  redraw(
    form,
    h(
      "div",
      { class: "fields" },
      fieldOf(field("name"), ship, null, `${path}.name`, changed),
      labelled("stock ship", select(bases, ship.base ?? (isCreature() ? OWN_CREATURE : ""), rebase)),
      tier,
      labelled(
        "count",
        input(
          ship.count,
          (value) => {
            put(ship, "count", value);
            changed();
          },
          { placeholder: 1, inputmode: "numeric" },
        ),
        { "data-path": `${path}.count` },
      ),
      extras,
    ),
    story,
    more,
  );
  return form;
}

/**
 * An input for `[x, y]`.
 * @param {Mapping} holder
 * @param {string} key
 * @param {() => void} changed
 * @param {Properties} [properties]
 */
export function squareInput(holder, key, changed, properties) {
  /** @param {string} value */
  const edit = (value) => {
    const numbers = value.match(/[^\s,[\]]+/g);
    if (numbers) holder[key] = numbers.map((each) => (/^\d+$/.test(each) ? Number(each) : each));
    else delete holder[key];
    changed();
  };
  return input(listed(holder[key]).join(", "), edit, { placeholder: "x, y", ...properties });
}

/**
 * Put each problem beside the nearest field that its key leads to, and return those that have none.
 * @param {HTMLElement} root
 * @param {Problem[]} problems
 */
export function placeProblems(root, problems) {
  for (const old of root.querySelectorAll(".misfit")) old.remove();
  const fields = [...root.querySelectorAll("[data-path]")];
  return problems.filter(({ key, text }) => {
    /** @param {string | null} path */
    const leads = (path) => key === path || key?.startsWith(`${path}.`) || key?.startsWith(`${path}[`);
    const nearest = fields.findLast((field) => leads(field.getAttribute("data-path")));
    if (!nearest) return true;
    const note = h(
      "p",
      { class: "misfit", role: "alert" },
      `⚠ ${nearest.getAttribute("data-path") === key ? text.replace(`${key}: `, "") : text}`,
    );
    if (nearest.matches("label")) nearest.after(note);
    else nearest.append(note);
    for (let fold = note.closest("details"); fold; fold = required(fold.parentElement).closest("details"))
      fold.open = true;
    return false;
  });
}
