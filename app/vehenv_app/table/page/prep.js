// Game prep: asking for a job, watching it, and offering what it made.

import { download, get, post, problemsOf } from "./api.js";
import { button, checkbox, dialog, h, input, labelled, problemList, redraw, select } from "./dom.js";
import { required } from "./required.js";

const POLL_MS = 300;
const GRADES = {
  trivial: "loses under 1%",
  easy: "1 to 5%",
  medium: "5 to 10%",
  hard: "10 to 20%",
  deadly: "20 to 50%",
  overwhelming: "half or more",
};

/**
 * A dialog for one job. `start` asks the server for it. Closing the dialog, or the page, cancels it.
 * @param {string} title
 * @param {string} about
 * @param {Content} controls
 * @param {() => Promise<Server.Job>} start
 * @param {(opening: Opening) => void} [adopt]
 */
function jobDialog(title, about, controls, start, adopt) {
  const news = h("div", { class: "job" });
  const go = h("button", { class: "primary", autofocus: true }, "Go");
  /** @type {Server.Job | undefined} */
  let job;
  let isWanted = true;
  function cancel() {
    isWanted = false;
    if (job?.state === "running")
      post("jobs/{job_id}/cancel", {}, { job_id: required(job.id) }, { keepalive: true }).catch(problemsOf);
  }

  /** @param {Server.Product} product */
  function show({ lines, page, files = [], encounter, typed }) {
    redraw(
      news,
      h(
        "div",
        { class: "row" },
        encounter &&
          button(
            "Use these enemies",
            () => {
              box.close();
              adopt?.({ encounter, typed });
            },
            { class: "primary" },
          ),
        page && h("a", { href: `reports/${job?.id}`, target: "_blank", class: "button primary" }, "Open the page"),
        [page, ...files].map((file) => file && button(`Download ${file.name}`, () => download(file))),
      ),
      h(
        "div",
        { class: "result", role: "status", tabindex: 0 },
        lines.map((line) => h("p", { class: `depth-${line.search(/\S|$/) / 2}` }, line.trim())),
      ),
    );
  }

  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    go.disabled = true;
    isWanted = true;
    const stage = h("span", { role: "status" }, "Starting"),
      bar = h("progress", { "aria-label": "Progress" });
    redraw(news, h("div", { class: "row" }, bar, stage, button("Cancel", cancel)));
    try {
      for (
        job = await start();
        job.state === "running";
        job = await get("jobs/{job_id}", { job_id: required(job.id) })
      ) {
        if (!isWanted) cancel(); // it may have been cancelled before it had an id
        [stage.textContent, bar.value] = [required(job.stage), required(job.share)];
        await new Promise((done) => setTimeout(done, POLL_MS));
      }
      if (job.product) show(job.product);
      else
        redraw(
          news,
          job.state === "cancelled"
            ? h("p", { role: "status" }, "Cancelled.")
            : problemList(job.problems?.map((text) => ({ text }))),
        );
    } catch (error) {
      redraw(news, problemList(problemsOf(error)));
    }
    go.disabled = false;
  }

  const box = dialog(title, h("p", {}, about), h("form", { onsubmit }, controls, go), news);
  addEventListener("pagehide", cancel);
  box.addEventListener("close", () => {
    cancel();
    removeEventListener("pagehide", cancel);
  });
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

/**
 * Buttons for an encounter that is being built. `files` gives those that it came from, and `adopt` takes a changed one.
 * @param {Server.RulesetForms} ruleset
 * @param {Mapping} encounter
 * @param {() => Record<string, string>} files
 * @param {(opening: Opening) => void} adopt
 */
export function prepButtons(ruleset, encounter, files, adopt) {
  function rate() {
    const about = "Plays it thousands of times, with a careless, a careful and an expert party.";
    jobDialog("Rate", about, [], () => post("prep/rate", { encounter }), adopt);
  }

  function balance() {
    const about = "Changes the enemies as little as will make it this hard. It takes up to a minute.";
    /** @type {Server.BalanceBody} */
    const body = { encounter, target: "hard" };
    jobDialog("Balance", about, balanceFields(body), () => post("prep/balance", { ...body, typed: files() }), adopt);
  }

  function crews() {
    const about = "Names each enemy crew and gives it a character. Go again for others.";
    /** @type {Server.CrewBody} */
    const body = { encounter };
    const start = () => post("prep/crew", { ...body, typed: files(), seed: Math.floor(Math.random() * 1e9) });
    jobDialog("Crews", about, crewFields(body), start, adopt);
  }

  function card() {
    const about = "Boils ace down to a page for each kind of enemy ship. It takes up to two minutes.";
    /** @type {Server.CardBody} */
    const body = { encounter };
    jobDialog("Tactics card", about, h("div", { class: "row" }, effort(body)), () => post("prep/card", body), adopt);
  }

  /** @param {Server.BalanceBody} body */
  function balanceFields(body) {
    let [word, chance] = [String(body.target), ""];
    const aim = () => (body.target = Number(chance) >= 1 ? `${chance.trim()}%` : chance.trim() || word);
    /** @param {string} key @param {boolean} on */
    const lock = (key, on) =>
      (body.lock = on ? [...(body.lock ?? []), key] : body.lock?.filter((each) => each !== key));
    const locks = { count: "numbers", tier: "tiers", loadout: "load-outs", hp: "HP" };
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
        Object.entries(locks).map(([key, text]) => checkbox(text, false, (on) => lock(key, on))),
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
        select(["rookie", "drilled", "ace"], "drilled", (value) => (body.strength = value)),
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
