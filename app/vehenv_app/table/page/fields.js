// Controls for the keys of an encounter file, drawn from the ruleset's fields. They edit plain mappings in place.

import { button, checkbox, h, input, labelled, redraw, select, titled, words } from "./dom.js";
import { isMapping } from "./patches.js";
import { required } from "./required.js";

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
const NEW_WEAPON = { name: "New weapon", damage: "2d6" };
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

/** @param {string} value @param {(typed: string) => unknown} edit @param {Properties} properties */
export function textArea(value, edit, properties) {
  const oninput = (/** @type {On<HTMLTextAreaElement>} */ event) => edit(event.target.value);
  return h("textarea", { rows: 1, oninput, ...properties }, String(value));
}

/** @type {WeakMap<Mapping, Record<string, boolean>>} */
const folds = new WeakMap();

/**
 * A section that stays as the GM left it for as long as its holder lasts. Its content is made when it is first opened.
 * @param {Mapping} holder
 * @param {string} key
 * @param {Content} summary
 * @param {() => Content} content
 * @param {Properties} properties With `open`, how it starts.
 */
export function fold(holder, key, summary, content, properties = {}) {
  const open = folds.get(holder)?.[key] ?? !!properties.open;
  const remember = () => folds.set(holder, { ...folds.get(holder), [key]: details.open });
  const fill = () => {
    remember();
    if (details.open && details.children.length === 1) details.append(h("div", { class: "folded" }, content()));
  };
  /** @type {HTMLDetailsElement} */
  const details = h("details", { ...properties, open, ontoggle: fill, onfill: fill }, h("summary", {}, summary));
  fill();
  return details;
}

/**
 * Content that is made again, on `refresh`, if what it depends on has changed.
 * @param {() => unknown} dependsOn
 * @param {() => Content} content
 * @param {Properties} [properties]
 */
export function live(dependsOn, content, properties) {
  /** @type {string | undefined} */
  let shown;
  const draw = () => {
    const now = JSON.stringify([dependsOn()]);
    if (now === shown) return;
    shown = now;
    redraw(element, content());
  };
  const element = h("div", { "data-live": true, onrefresh: draw, ...properties });
  draw();
  return element;
}

/** @param {Element} root */
export function refresh(root) {
  for (const each of root.querySelectorAll("[data-live]")) each.dispatchEvent(new Event("refresh"));
}

/** A stock ship's lists hold bare words. @param {Typed} item @param {Server.Field} field @returns {Mapping} */
const spelledOut = (item, field) => (isMapping(item) ? item : { [field.fields[0].key]: item });

/**
 * @param {Server.Field} field
 * @param {Mapping} holder
 * @param {Typed} inherited
 * @param {string} path
 * @param {() => void} changed
 */
export function checkboxes(field, holder, inherited, path, changed) {
  const plural = `${field.key}s`; // a member's `roles`
  const typed = field.key in holder || plural in holder ? [holder[field.key], holder[plural]] : [inherited];
  const chosen = new Set(typed.flatMap(listed).map(asId));
  /** @param {string} word @param {boolean} on */
  const toggle = (word, on) => {
    chosen[on ? "add" : "delete"](word);
    const key = plural in holder ? plural : field.key;
    if (key === plural) delete holder[field.key];
    holder[key] = chosen.size === 1 && !Array.isArray(holder[key]) ? [...chosen][0] : [...chosen];
    changed();
  };
  /** @param {string} word */
  const box = (word) =>
    checkbox(words(word), chosen.has(word), (on) => toggle(word, on), { "data-id": `${path} ${word}` });
  return h(
    "fieldset",
    { class: "words", "data-path": path },
    h("legend", {}, words(field.key)),
    [...new Set([...field.choices, ...chosen])].map(box),
  );
}

/**
 * @param {Server.Field} field
 * @param {Mapping} holder
 * @param {Typed} inherited
 * @param {string} path
 * @param {() => void} changed
 */
function skills(field, holder, inherited, path, changed) {
  /** @type {Mapping} */
  const totals = Object.fromEntries(
    Object.entries(holder.skills ?? inherited ?? {}).map(([key, total]) => [asId(key), total]),
  );
  /** @param {string} skill @returns {(value: string) => void} */
  const edit = (skill) => (value) => {
    put(totals, skill, value);
    put(holder, "skills", Object.keys(totals).length ? totals : null);
    changed();
  };
  /** @param {string} skill */
  const one = (skill) =>
    labelled(words(skill), input(totals[skill], edit(skill), { "data-id": `${path}.${skill}` }), {
      "data-path": `${path}.${skill}`,
    });
  const all = [...new Set([...field.choices, ...Object.keys(totals)])];
  const content = () => h("div", { class: "fields" }, all.map(one));
  return fold(holder, "skills", "Skill totals from the character sheet", content, {
    class: "wide",
    open: "skills" in holder,
    "data-path": path,
  });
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

/** A crew has room for any number of gunners, but seldom for a second captain. @param {Server.Field} first @param {Mapping[]} items */
function newItem({ key, choices }, items) {
  if (key === "role") return { role: choices.includes("gunner") && items.length ? "gunner" : choices[0] };
  return choices.length ? { [key]: choices[0] } : { ...NEW_WEAPON };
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
    const kinds = first.key === "name" ? [] : [item[first.key], item.roles].flatMap(listed);
    const kind = kinds.map(words).join(" and ");
    const named = [item.name, kind, item.damage].filter(Boolean).join(": ") || "new";
    const wear = [item.current_hp != null && `${item.current_hp} HP left`, item.state !== "healthy" && item.state];
    return [item.count ? `${named} ×${item.count}` : named, ...wear].filter(Boolean).join(", ");
  };
  /** @param {Mapping} item @param {number} index */
  function row(item, index) {
    const summary = h("span", {}, title(item)),
      own = `${path}[${index}]`;
    const itemEdited = () => {
      edited();
      redraw(summary, title(item));
      refresh(details);
    };
    const hints = () => (field.stock ? { ...ABILITY_HINTS, ...field.stock[asId(item.base)] } : {});
    const content = () => [
      live(hints, () => fieldsOf(field.fields, item, hints(), own, itemEdited)),
      button(
        "Remove",
        resize(() => items.splice(index, 1)),
        { class: "quiet" },
      ),
    ];
    const details = fold(item, "item", summary, content, { class: "item", open: item === newest, "data-path": own });
    return details;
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
      : button(label, () => add(newItem(first, items)), { id: path });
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
  if (field.kind === "skills") return skills(field, holder, inherited, path, changed);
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
      : (field.key === "notes" ? textArea : input)(asText(holder[field.key]), edit, {
          placeholder: asText(inherited),
          "data-id": path,
        });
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
export const fieldsOf = (fields, holder, base, path, changed) =>
  h(
    "div",
    { class: "fields" },
    fields.map((field) => fieldOf(field, holder, base[field.key], `${path}.${field.key}`, changed)),
  );

/**
 * An input for `[x, y]`, or any other list of numbers.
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
  return problems.filter(({ key, text }) => {
    /** @param {string | null} path */
    const leads = (path) => key === path || key?.startsWith(`${path}.`) || key?.startsWith(`${path}[`);
    /** A closed section has no fields yet, so it lists their paths. @param {Element} each */
    const holds = (each) => (each.getAttribute("data-path") ?? each.getAttribute("data-holds"))?.split("|").some(leads);
    const find = () => [...root.querySelectorAll("[data-path], [data-holds]")].findLast(holds);
    let nearest = find();
    while (nearest instanceof HTMLDetailsElement && !nearest.open) {
      nearest.open = true;
      nearest.dispatchEvent(new Event("fill"));
      nearest = find();
    }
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
