// A ship's form, drawn from the ruleset's fields. It edits the ship as an encounter file holds it.

import { button, checkbox, h, input, labelled, redraw, select, titled, words } from "./dom.js";
import { required } from "./required.js";

/** @param {unknown} text */
export const asId = (text) =>
  String(text)
    .trim()
    .toLowerCase()
    .replace(/[\s_-]+/g, "_");
/** @param {Typed} value @returns {Typed[]} */
export const listed = (value) => (value == null ? [] : [value].flat());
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
    holder[field.key] = items;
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
  /** @param {Mapping} item @param {number} index */
  const row = (item, index) =>
    h(
      "details",
      { class: "item", open: item === newest, "data-path": `${path}[${index}]` },
      h(
        "summary",
        {},
        [item.name, listed(item[first.key]).map(words).join(" and "), item.damage].filter(Boolean).join(": ") || "new",
      ),
      fieldsOf(field.fields, item, {}, `${path}[${index}]`, edited),
      button(
        "Remove",
        resize(() => items.splice(index, 1)),
        { class: "quiet" },
      ),
    );
  const add = () => {
    newest = { [first.key]: first.choices[0] };
    items.push(newest);
  };
  const draw = () =>
    redraw(
      box,
      h("legend", {}, titled(field.key)),
      items.map(row),
      button(`Add to ${words(field.key)}`, resize(add), { id: path }),
    );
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
function fieldOf(field, holder, inherited, path, changed) {
  if (field.kind === "list") return list(field, holder, inherited, path, changed);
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
  const rest = ruleset.ship_fields.filter((each) => !["name", "base", "tier"].includes(each.key));
  /** @type {HTMLDetailsElement} */
  const more = h("details", { ontoggle: () => more.children.length === 1 && drawMore() });
  const summary = h("summary", {}, "Stats, weapons and crew");
  const drawMore = () =>
    redraw(more, summary, more.open && fieldsOf(rest, ship, ruleset.ships[ship.base] ?? {}, path, changed));

  /** @param {string} base */
  function rebase(base) {
    for (const key of [...rest.map((each) => each.key), "known_as"]) if (base && key !== "notes") delete ship[key];
    put(ship, "base", base);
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
      labelled("stock ship", select([["", "(its own stats)"], ...Object.keys(ruleset.ships)], ship.base ?? "", rebase)),
      fieldOf(field("tier"), ship, "regular", `${path}.tier`, changed),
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
