// Game prep: the dialogs that ask for a job.

import { post, problemsOf, Refused } from "./api.js";
import { button, checkbox, dialog, h, input, labelled, problemList, redraw, select } from "./dom.js";
import { showJobIn, watch } from "./jobs.js";

/** @import { Draft } from "./draft.js" */

const LOCKS = {
  count: "numbers",
  tier: "tiers",
  loadout: "load-outs",
  hp: "HP",
  waves: "when waves arrive",
  thresholds: "when crews flee or surrender",
  objectives: "objectives",
};
/** @type {Choice<NonNullable<Server.CrewBody["strength"]> | "">[]} */
const STRENGTHS = [["", "they are now"], "rookie", "drilled", "ace"];
const GRADES = {
  trivial: "loses under 1%",
  easy: "1 to 5%",
  medium: "5 to 10%",
  hard: "10 to 20%",
  deadly: "20 to 50%",
  overwhelming: "half or more",
};

/**
 * @param {string} title
 * @param {string} about
 * @param {Content} controls
 * @param {() => Promise<Server.Job>} start
 */
function jobDialog(title, about, controls, start) {
  const progress = h("div", { class: "job" }),
    problems = h("div");
  const go = h("button", { class: "primary", autofocus: true }, "Go");
  /** @type {string | undefined} */
  let own;

  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    go.disabled = true;
    redraw(problems);
    try {
      const job = await start();
      own = job.id;
      watch(job);
    } catch (error) {
      redraw(problems, problemList(problemsOf(error)));
    }
    go.disabled = false;
  }

  const box = dialog(title, h("p", {}, about), h("form", { onsubmit }, controls, go), problems, progress);
  showJobIn(box, progress, (job) => job.id === own || (job.errand.task === title && !job.is_dismissed));
}

/** @param {Server.Effortful} body */
const effort = (body) =>
  labelled(
    "care",
    select(
      [
        ["0.2", "quick"],
        ["1", "usual"],
        ["3", "thorough"],
      ],
      "1",
      (value) => (body.effort = Number(value)),
    ),
  );

/** Buttons for an encounter that is being built. @param {Server.RulesetForms} ruleset @param {Draft} draft */
export function prepButtons(ruleset, draft) {
  const entry = draft.sheet.id;
  /** @param {() => Promise<Server.Job>} start */
  const onceSaved = (start) => async () => {
    if (!(await draft.save())) throw new Refused(0, draft.refusal);
    return start();
  };

  function rate() {
    const about = "Plays it thousands of times, with a careless, a careful and an expert party.";
    jobDialog(
      "Rate",
      about,
      [],
      onceSaved(() => post("prep/rate", { entry })),
    );
  }

  function balance() {
    const about = "Changes the enemies as little as will make it this hard. It takes up to a minute.";
    /** @type {Server.BalanceBody} */
    const body = { entry, target: "hard" };
    jobDialog(
      "Balance",
      about,
      balanceFields(body),
      onceSaved(() => post("prep/balance", body)),
    );
  }

  function crews() {
    const about = "Names each enemy crew and gives it a character. Go again for others.";
    /** @type {Server.CrewBody} */
    const body = { entry, strength: null };
    const start = () => post("prep/crew", { ...body, seed: Math.floor(Math.random() * 1e9) });
    jobDialog("Crews", about, crewFields(body), onceSaved(start));
  }

  function card() {
    const about = "Boils ace down to a page for each kind of enemy ship. It takes about a minute.";
    /** @type {Server.CardBody} */
    const body = { entry };
    jobDialog(
      "Tactics card",
      about,
      h("div", { class: "row" }, effort(body)),
      onceSaved(() => post("prep/card", body)),
    );
  }

  /** @param {Server.BalanceBody} body */
  function balanceFields(body) {
    let [word, chance] = [String(body.target), ""];
    const aim = () => (body.target = Number(chance) >= 1 ? `${chance.trim()}%` : chance.trim() || word);
    /** @param {string} key @param {boolean} on */
    const lock = (key, on) =>
      (body.lock = on ? [...(body.lock ?? []), key] : body.lock?.filter((each) => each !== key));
    return [
      h(
        "div",
        { class: "row" },
        labelled(
          "difficulty",
          select(
            Object.entries(GRADES).map(([each, text]) => [each, `${each}: ${text}`]),
            word,
            (value) => {
              word = value;
              aim();
            },
          ),
        ),
        labelled(
          "or the players' chance of winning, such as 70%",
          input("", (value) => {
            chance = value;
            aim();
          }),
        ),
      ),
      h(
        "fieldset",
        { class: "words" },
        h("legend", {}, "Leave alone"),
        Object.entries(LOCKS).map(([key, text]) => checkbox(text, false, (on) => lock(key, on))),
      ),
    ];
  }

  /** @param {Server.CrewBody} body */
  const crewFields = (body) =>
    h(
      "div",
      { class: "row" },
      labelled(
        "as strong as",
        select(STRENGTHS, "", (value) => (body.strength = value || null)),
      ),
      labelled(
        "style",
        select([["", "one each, at random"], ...ruleset.styles], "", (value) => (body.style = value || null)),
      ),
      effort(body),
    );

  return [button("Rate", rate), button("Balance", balance), button("Crews", crews), button("Tactics card", card)];
}

/** @param {string} id */
export function reviewButton(id) {
  const open = (body = {}) =>
    jobDialog(
      "Review",
      "Finds the orders that cost most, and how much of the result was dice.",
      h("div", { class: "row" }, effort(body)),
      () => post("battles/{battle_id}/review", body, { battle_id: id }),
    );
  return button("Find the costliest orders", () => open());
}
