// The GM's dialogs: overruling, and the table's settings.

import { get, problemsOf, rulesets } from "./api.js";
import { isOut } from "./cards.js";
import { button, checkbox, dialog, h, input, labelled, problemList, redraw, select, words } from "./dom.js";
import { required } from "./required.js";
import { exports } from "./review.js";
import { placeProblems, put, shipForm, squareInput } from "./ship_form.js";
import { shipStory } from "./story_form.js";

/** @import { BattlePage } from "./battle.js" */

/** @param {string[]} names */
const named = (names) => names.map((name) => [name, name]);

/**
 * A form that stays as it was typed until the table has taken what `send` makes of it.
 * @param {BattlePage} page
 * @param {string} label
 * @param {() => Promise<Problem[]>} send
 * @param {Content[]} content
 */
function ruling(page, label, send, ...content) {
  const news = h("div");
  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    const problems = await send();
    if (!problems.length) {
      form.closest("dialog")?.close();
      return page.drawPanel(); // a die that is asked for can take the focus only now
    }
    page.problems = [];
    page.drawPanel();
    redraw(news, problemList(placeProblems(form, problems)));
  }
  const form = h("form", { onsubmit }, content, news, h("button", { class: "primary" }, label));
  return form;
}

/** @param {Server.SettingForm["part"]} part @param {Ship} ship */
function partInWords(part, { creature }) {
  if (part.ability) return `ability: ${part.ability}${part.member ? ` (${part.member})` : ""}`;
  return Object.entries(part)[0]?.join(": ") ?? `the ${creature ? "creature" : "ship"} itself`;
}

/** @param {BattlePage} page */
function setForm(page) {
  const { state } = page;
  let ship = page.inspected ?? required(state.active),
    part = {},
    note = "";
  /** @type {Map<string, Mapping>} What has been typed for each part of the ship. */
  let typed = new Map();
  const fields = h("div", { class: "fields" }),
    parts = h("span");

  /** @param {Server.SettingForm[]} settings */
  function drawFields(settings) {
    const changes = typed.get(JSON.stringify(part)) ?? {};
    typed.set(JSON.stringify(part), changes);
    /** @param {Server.SettingForm} setting */
    const field = ({ key, value, choices, low, high }) => {
      /** @param {string} text */
      const edit = (text) => put(changes, key, text === String(value) ? "" : text);
      const shown = changes[key] ?? value;
      const label = words(key).replace("hp", "HP") + (choices ? "" : ` (${low} to ${high})`);
      return labelled(
        label,
        choices ? select(choices, String(shown), edit) : input(shown, edit, { inputmode: "numeric" }),
        { "data-path": key },
      );
    };
    const square =
      !Object.keys(part).length &&
      labelled(
        "at",
        squareInput(changes, "at", () => {}, { placeholder: page.ship(ship).at.join(", ") }),
        { "data-path": "at" },
      );
    redraw(fields, settings.filter((each) => JSON.stringify(each.part) === JSON.stringify(part)).map(field), square);
  }

  /** @param {string} name */
  async function chooseShip(name) {
    [ship, part, typed] = [name, {}, new Map()];
    redraw(fields);
    try {
      const settings = await get("battles/{battle_id}/settings", { battle_id: page.id, ship });
      if (name !== ship) return;
      const choices = new Map(
        settings.map((each) => [JSON.stringify(each.part), partInWords(each.part, page.ship(name))]),
      );
      redraw(
        parts,
        labelled(
          "part",
          select([...choices], "{}", (chosen) => {
            part = JSON.parse(chosen);
            drawFields(settings);
          }),
        ),
      );
      drawFields(settings);
    } catch (error) {
      redraw(fields, problemList(problemsOf(error)));
    }
  }

  /** The ship's own changes go last, since they may rest on those of its crew. */
  function send() {
    const filled = [...typed].filter(([, changes]) => Object.keys(changes).length);
    const [changes = {}, ...more] = filled.map(([named, changes]) => ({ ...JSON.parse(named), ...changes }));
    return page.send("overrule", { ship, changes, more, note });
  }

  chooseShip(ship);
  return ruling(
    page,
    "Set",
    send,
    h(
      "div",
      { class: "fields" },
      labelled("ship", select(named(state.ships.map((each) => each.name)), ship, chooseShip)),
      parts,
    ),
    fields,
    labelled(
      "why, for the log",
      input("", (text) => (note = text)),
    ),
  );
}

/** @param {BattlePage} page */
function improviseForm(page) {
  const { state } = page;
  /** @type {Change<"improvise">} */
  const stunt = {};
  /** @param {"note" | "by" | "ship" | "damage" | "healing"} key @returns {(value: string) => void} */
  const edit = (key) => (value) => {
    if (value) stunt[key] = value;
    else delete stunt[key];
  };
  /** @param {"damage" | "healing"} key */
  const amount = (key) => labelled(key, input("", edit(key), { inputmode: "numeric" }), { "data-path": key });
  const { name, creature, crew } = page.ship(state.active);
  const free = crew.filter((member) => member.ready && !member.attacks_left).map((member) => member.name);
  const actors = creature ? [["creature", name]] : named(free);
  return ruling(
    page,
    "Improvise",
    () => page.send("improvise", stunt),
    labelled("what happens", input("", edit("note"), { placeholder: "drops the anchor on them" })),
    h(
      "div",
      { class: "fields" },
      labelled("uses the action of", select([["", "nobody"], ...actors], "", edit("by")), { "data-path": "by" }),
      labelled("ship", select([["", "none"], ...named(activeShips(state))], "", edit("ship")), { "data-path": "ship" }),
      amount("damage"),
      amount("healing"),
    ),
  );
}

/** @param {Server.BattleState} state */
const activeShips = (state) => state.ships.filter((ship) => ship.status === "active").map((ship) => ship.name);

/** @param {BattlePage} page @param {Server.RulesetForms} ruleset */
function reinforceForm(page, ruleset) {
  const ship = { base: Object.keys(ruleset.ships)[1] };
  /** @type {Change<"reinforce">} */
  const request = { side: "enemies", ships: [ship], after: null };
  const at = labelled(
    "at",
    squareInput(ship, "at", () => {}, { placeholder: "its home edge" }),
    { "data-path": "ships[0].at" },
  );
  /** @param {Side} side */
  const names = (side) => page.state.ships.filter((each) => each.side === side).map((each) => each.name);
  const story = h("div");
  /** @param {Side} side */
  const chooseSide = (side) => {
    request.side = side;
    redraw(story, shipStory({ ruleset, names, changed() {} }, side, ship, "ships[0]"));
  };
  chooseSide("enemies");
  return ruling(
    page,
    "Bring them in",
    () => page.send("reinforce", request),
    h(
      "div",
      { class: "fields" },
      labelled("side", select(["enemies", "players"], "enemies", chooseSide)),
      labelled(
        "acts",
        select(
          [["", "last in the round"], ...activeShips(page.state).map((name) => [name, `after ${name}`])],
          "",
          (name) => (request.after = name || null),
        ),
      ),
    ),
    shipForm(ruleset, ship, "ships[0]", () => {}, story, at),
  );
}

/** @param {BattlePage} page */
function departForm(page) {
  const ships = activeShips(page.state);
  let ship = ships.at(-1),
    status = "surrendered";
  return ruling(
    page,
    "Take it out",
    () => page.send("overrule", { ship, changes: { status } }),
    h(
      "div",
      { class: "fields" },
      labelled(
        "ship",
        select(named(ships), ship, (name) => (ship = name)),
      ),
      labelled(
        "how",
        select(
          [
            ["surrendered", "it surrenders"],
            ["escaped", "it leaves"],
          ],
          status,
          (how) => (status = how),
        ),
      ),
    ),
  );
}

/** @param {BattlePage} page */
export async function openRulings(page) {
  const ruleset = required((await rulesets()).find((each) => each.name === page.state.ruleset));
  /** @type {Record<string, (page: BattlePage, ruleset: Server.RulesetForms) => HTMLFormElement>} */
  const forms = {
    "Set a value": setForm,
    Improvise: improviseForm,
    Reinforcements: reinforceForm,
    "Surrender or leave": departForm,
  };
  const tabs = h("div", { class: "row", role: "group" }),
    body = h("div");
  /** @type {Record<string, HTMLFormElement>} */
  const made = {};
  /** @param {string} title */
  function show(title) {
    redraw(
      tabs,
      Object.keys(forms).map((each, index) =>
        button(each, () => show(each), { key: String(index + 1), id: each, "aria-pressed": String(each === title) }),
      ),
    );
    made[title] ??= forms[title](page, ruleset);
    redraw(body, made[title]);
  }
  show("Set a value");
  dialog("Overrule", tabs, body);
}

/** @param {BattlePage} page */
export function openSettings(page) {
  const { state } = page,
    typed = new Set(/** @type {Side[]} */ (state.typed));
  const news = h("div");
  /** @param {Change<"seating">} body */
  const change = async (body) => redraw(news, problemList(await page.send("seating", body)));
  /** @param {Side} side */
  const dice = (side) =>
    checkbox(`the ${side}`, typed.has(side), (on) => {
      typed[on ? "add" : "delete"](side);
      change({ typed: [...typed] });
    });
  /** @param {Ship} ship */
  const crew = ({ name }) =>
    labelled(
      name,
      select(state.agents, state.crews[name], (agent) => change({ crews: { [name]: agent } })),
    );
  dialog(
    "Table",
    h(
      "fieldset",
      { class: "words" },
      h("legend", {}, "Real dice: I type in the rolls of"),
      dice("players"),
      dice("enemies"),
    ),
    labelled(
      "For the odds, my players are",
      select(["careless", "careful", "expert"], state.party, (party) =>
        change({ party: /** @type {typeof state.party} */ (party) }),
      ),
    ),
    h(
      "fieldset",
      {},
      h("legend", {}, "Who crews or advises each ship"),
      h("div", { class: "fields" }, state.ships.filter((ship) => !isOut(ship)).map(crew)),
    ),
    news,
    h("p", {}, h("a", { href: `#review/${state.id}` }, "Step through the battle so far")),
    exports(page.id),
  );
}
