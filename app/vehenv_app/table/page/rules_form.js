// The form for an encounter's house rules.

import { button, h, input, labelled, redraw, select, words } from "./dom.js";
import { asId, checkboxes, fieldOf, listed, put, squareInput } from "./fields.js";
import { isMapping } from "./patches.js";

/** @param {Typed} value @returns {string[]} */
const namesIn = (value) => listed(value).flatMap((each) => String(each).match(/[^\s,[\]][^,[\]]*/g) ?? []);

/** Orders have boxes to tick, and abilities are typed. @param {Server.HouseRule} rule @param {Mapping} options @param {() => void} changed */
function bans({ id, choices }, options, changed) {
  const all = namesIn(options[id]),
    path = `options.${id}`;
  const ticked = { orders: all.filter((each) => choices.includes(asId(each))) };
  let typed = all.filter((each) => !ticked.orders.includes(each));
  const edit = () => {
    options[id] = [...ticked.orders, ...typed];
    changed();
  };
  /** @param {string} text */
  const retype = (text) => {
    typed = namesIn(text).map((each) => each.trim());
    edit();
  };
  return [
    checkboxes({ key: "orders", kind: "words", choices, fields: [] }, ticked, null, `${path} orders`, edit),
    labelled("abilities, with commas between", input(typed.join(", "), retype, { "data-id": path })),
  ];
}

/** @param {Server.HouseRule} rule @param {Mapping} options @param {() => void} changed */
function control(rule, options, changed) {
  const properties = { "data-id": `options.${rule.id}`, "aria-label": words(rule.id) };
  /** @param {string} value */
  const edit = (value) => {
    put(options, rule.id, value);
    changed();
  };
  if (rule.is_list && rule.choices.length) return bans(rule, options, changed);
  if (rule.is_list) return squareInput(options, rule.id, changed, { ...properties, placeholder: rule.default });
  if (!rule.choices.length) return input(options[rule.id], edit, { ...properties, placeholder: rule.default });
  return select([["", `(${words(rule.default)})`], ...rule.choices], asId(options[rule.id] ?? ""), edit, properties);
}

/** @param {Server.RulesetForms} ruleset @param {Mapping} encounter @param {() => void} changed */
export function houseRules(ruleset, encounter, changed) {
  const options = isMapping(encounter.options) ? encounter.options : {},
    abilities = ruleset.house_abilities;
  const section = h("section", { "aria-label": "House rules", "data-path": "options" });
  const edited = () => {
    put(encounter, "options", Object.keys(options).length ? options : null);
    changed();
  };
  /** @param {() => unknown} change */
  const reshaped = (change) => {
    change();
    edited();
    draw();
  };
  /** @param {string} id */
  const ruleOf = (id) =>
    ruleset.house_rules.find((each) => each.id === id) ?? { id, about: "", default: "", choices: [], is_list: false };
  /** @param {Server.HouseRule} rule */
  const row = (rule) =>
    h(
      "div",
      {
        class: "house-rule",
        role: "group",
        "aria-label": `The rule ${words(rule.id)}`,
        "data-path": `options.${rule.id}`,
      },
      h("p", {}, h("b", {}, words(rule.id)), " ", h("small", {}, rule.about)),
      h("div", {}, control(rule, options, edited)),
      button("Drop it", () => reshaped(() => delete options[rule.id]), { class: "quiet" }),
    );
  /** @param {string} id */
  const add = (id) => {
    const rule = ruleOf(id);
    reshaped(() => (options[id] = !rule.is_list ? rule.default : rule.choices.length ? [] : namesIn(rule.default)));
  };
  function draw() {
    const unset = ruleset.house_rules.filter((each) => !(each.id in options));
    const choices = [["", "Add a house rule…"], ...unset.map((each) => [each.id, `${words(each.id)}: ${each.about}`])];
    redraw(
      section,
      h("h2", {}, "House rules"),
      Object.keys(options)
        .filter((key) => key !== "ships" && key !== abilities.key)
        .map((id) => row(ruleOf(id))),
      select(choices, "", add, { "data-id": "add rule", "aria-label": "Add a house rule" }),
      fieldOf(abilities, options, null, `options.${abilities.key}`, edited),
    );
  }
  draw();
  return section;
}
