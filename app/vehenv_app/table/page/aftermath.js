// What a battle leaves: the party to carry into the next encounter, and files to download.

import { download, get, post, problemsOf } from "./api.js";
import { destinations } from "./destinations.js";
import { button, h, problemList, redraw } from "./dom.js";

/** @param {string} id */
export function exports(id) {
  const news = h("div"),
    next = h("div"),
    battle = { battle_id: id };
  /** @param {unknown} error */
  const show = (error) => redraw(news, problemList(problemsOf(error)));
  /** @param {"markdown" | "save" | "party-file"} route */
  const fetched = (route) => () => get(`battles/{battle_id}/${route}`, battle).then(download, show);
  get("library").then((rows) => {
    const ruleset = rows.find((row) => row.id === id)?.ruleset ?? "";
    redraw(
      next,
      destinations(rows, ruleset, (to) => post("battles/{battle_id}/carry", to, battle)),
    );
  }, show);
  return h(
    "section",
    {},
    h("h3", {}, "Carry the party, with its damage, into"),
    next,
    h("h3", {}, "Download"),
    h(
      "div",
      { class: "row" },
      button("The log, as Markdown", fetched("markdown")),
      button("The save", fetched("save")),
      button("The party", fetched("party-file")),
    ),
    news,
  );
}
