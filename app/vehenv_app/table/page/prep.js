// Game prep: asking for a job, watching it, and offering what it made.

import { download, get, post, problemsOf } from "./api.js";
import { button, dialog, h, input, labelled, problemList, redraw, select } from "./dom.js";

const POLL_MS = 300;
const GRADES = {
  trivial: "loses under 1%",
  easy: "1 to 5%",
  medium: "5 to 10%",
  hard: "10 to 20%",
  deadly: "20 to 50%",
  overwhelming: "half or more",
};

/** A dialog for one job. `ask` gives its route and body. Closing the dialog, or the page, cancels it. */
function jobDialog(title, about, controls, ask, adopt) {
  const news = h("div", { class: "job" });
  const go = h("button", { class: "primary", autofocus: true }, "Go");
  let job;
  const cancel = () =>
    job?.state === "running" && post(`jobs/${job.id}/cancel`, {}, { keepalive: true }).catch(problemsOf);

  function show({ lines, page, files, encounter, typed }) {
    redraw(
      news,
      h(
        "div",
        { class: "row" },
        encounter &&
          button("Use these enemies", () => (box.close(), adopt({ encounter, typed })), { class: "primary" }),
        page && h("a", { href: `reports/${job.id}`, target: "_blank", class: "button primary" }, "Open the page"),
        [page, ...files].map((file) => file && button(`Download ${file.name}`, () => download(file))),
      ),
      h(
        "div",
        { class: "result", role: "status", tabindex: 0 },
        lines.map((line) => h("p", { class: `depth-${line.search(/\S|$/) / 2}` }, line.trim())),
      ),
    );
  }

  async function onsubmit(event) {
    event.preventDefault();
    go.disabled = true;
    const stage = h("span", { role: "status" }, "Starting"),
      bar = h("progress", { "aria-label": "Progress" });
    redraw(news, h("div", { class: "row" }, bar, stage, button("Cancel", cancel)));
    try {
      for (job = await post(...ask()); job.state === "running"; job = await get(`jobs/${job.id}`)) {
        if (!box.open) cancel();
        [stage.textContent, bar.value] = [job.stage, job.share];
        await new Promise((done) => setTimeout(done, POLL_MS));
      }
      if (job.product) show(job.product);
      else
        redraw(
          news,
          job.state === "cancelled"
            ? h("p", { role: "status" }, "Cancelled.")
            : problemList(job.problems.map((text) => ({ text }))),
        );
    } catch (error) {
      redraw(news, problemList(problemsOf(error)));
    }
    go.disabled = false;
  }

  const box = dialog(title, h("p", {}, about), h("form", { onsubmit }, controls, go), news);
  addEventListener("pagehide", cancel);
  box.addEventListener("close", () => (cancel(), removeEventListener("pagehide", cancel)));
}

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

/** Buttons for an encounter that is being built. `files` gives those that it came from, and `adopt` takes a changed one. */
export function prepButtons(ruleset, encounter, files, adopt) {
  const open = (route, title, about, fields, body = {}) =>
    jobDialog(
      title,
      about,
      fields(body),
      () => [
        `prep/${route}`,
        {
          encounter,
          ...(["balance", "crew"].includes(route) && { typed: files() }),
          ...(route === "crew" && { seed: Math.floor(Math.random() * 1e9) }),
          ...body,
        },
      ],
      adopt,
    );

  function balanceFields(body) {
    let [word, chance] = ["hard", ""];
    const aim = () => (body.target = Number(chance) >= 1 ? `${chance.trim()}%` : chance.trim() || word);
    const lock = (key) => (event) =>
      (body.lock = event.target.checked ? [...(body.lock ?? []), key] : body.lock.filter((each) => each !== key));
    const locks = { count: "numbers", tier: "tiers", loadout: "load-outs", hp: "HP" };
    aim();
    return [
      h(
        "div",
        { class: "row" },
        labelled(
          "difficulty",
          select(
            Object.entries(GRADES).map(([each, text]) => [each, `${each}: ${text}`]),
            word,
            (value) => ((word = value), aim()),
          ),
        ),
        labelled(
          "or the players' chance of winning, such as 70%",
          input("", (value) => ((chance = value), aim())),
        ),
      ),
      h(
        "fieldset",
        { class: "words" },
        h("legend", {}, "Leave alone"),
        Object.entries(locks).map(([key, text]) =>
          h("label", {}, h("input", { type: "checkbox", onchange: lock(key) }), text),
        ),
      ),
    ];
  }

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

  return [
    button("Rate", () =>
      open("rate", "Rate", "Plays it thousands of times, with a careless, a careful and an expert party.", () => []),
    ),
    button("Balance", () =>
      open(
        "balance",
        "Balance",
        "Changes the enemies as little as will make it this hard. It takes up to a minute.",
        balanceFields,
      ),
    ),
    button("Crews", () =>
      open("crew", "Crews", "Names each enemy crew and gives it a character. Go again for others.", crewFields),
    ),
    button("Tactics card", () =>
      open(
        "card",
        "Tactics card",
        "Boils ace down to a page for each kind of enemy ship. It takes up to two minutes.",
        (body) => h("div", { class: "row" }, effort(body)),
      ),
    ),
  ];
}

export function reviewButton(path) {
  const open = (body = {}) =>
    jobDialog(
      "Review",
      "Finds the orders that cost most, and how much of the result was dice.",
      h("div", { class: "row" }, effort(body)),
      () => [`${path}/review`, body],
    );
  return button("Find the costliest orders", () => open());
}
