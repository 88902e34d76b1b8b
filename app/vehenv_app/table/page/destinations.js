// Going to something in the library, and choosing the encounter that a party goes into.

import { problemsOf } from "./api.js";
import { button, h, problemList, redraw } from "./dom.js";

const MOST_SHOWN = 5;

/** @param {Server.Landing} landing */
export const addressOf = ({ kind, id }) =>
  `#${{ battles: "battle", encounters: "build", parties: "party" }[kind]}/${id}`;

/**
 * A button for each encounter of a ruleset, latest first, and one for a new encounter.
 * @param {Server.Row[]} rows
 * @param {string} ruleset
 * @param {(destination: Server.Destination) => Promise<Server.Landing>} send
 */
export function destinations(rows, ruleset, send) {
  const encounters = rows.filter(
    (row) => row.kind === "encounters" && row.shelf === "current" && row.ruleset === ruleset,
  );
  const list = h("div", { class: "row" }),
    news = h("div");
  /** @param {string | null} encounter */
  async function go(encounter) {
    try {
      location.hash = addressOf(await send({ encounter }));
    } catch (error) {
      redraw(news, problemList(problemsOf(error)));
    }
  }
  /** @param {number} most @returns {void} */
  const draw = (most) =>
    redraw(
      list,
      button("A new encounter", () => go(null), { class: "primary" }),
      encounters.slice(0, most).map((row) => button(row.name, () => go(row.id))),
      encounters.length > most && button("More…", () => draw(encounters.length), { class: "quiet" }),
    );
  draw(MOST_SHOWN);
  return h("div", { role: "group", "aria-label": "The next encounter" }, list, news);
}
