// The start page: the GM's library, and the ways to begin.

import { get, post, problemsOf, rulesets } from "./api.js";
import { dropping, encoded, fileButton } from "./choosing.js";
import { addressOf } from "./destinations.js";
import { button, h, problemList, redraw, titled } from "./dom.js";
import { Library, partyDialog } from "./library.js";
import { sketchOf } from "./sketch.js";
import { themeButton } from "./theme.js";

const OLD_DRAFT = "vehenv draft";
const OLD_DRAFTS_FILES = "vehenv draft's files";

/** The first table kept its one draft in the browser. It stays there until the library has it. */
async function rescueOldDraft() {
  const encounter = JSON.parse(localStorage.getItem(OLD_DRAFT) ?? "null");
  if (!encounter) return null;
  const landing = await post("library/drafts", {
    encounter,
    typed: JSON.parse(localStorage.getItem(OLD_DRAFTS_FILES) ?? "{}"),
  });
  for (const key of [OLD_DRAFT, OLD_DRAFTS_FILES]) localStorage.removeItem(key);
  return landing;
}

/** @param {HTMLElement} root @param {string} page @param {string} [id] */
export async function showStart(root, page, id) {
  const news = h("div");
  /** @param {unknown} error */
  const show = (error) => redraw(news, problemList(problemsOf(error)));
  const rescued = await rescueOldDraft().catch(show);
  if (rescued && page === "build") return location.replace(addressOf(rescued));
  const [forms, stock, rows] = await Promise.all([rulesets(), get("library/stock"), get("library")]);

  /** @param {() => Promise<Server.Landing>} asking */
  async function open(asking) {
    redraw(news, h("p", { role: "status" }, "Opening…"));
    try {
      const address = addressOf(await asking());
      if (address === location.hash) location.reload();
      else location.hash = address;
    } catch (error) {
      show(error);
    }
  }

  /** @param {File[]} files */
  const upload = (files) => open(async () => post("library/files", { files: await encoded(files) }));
  /** @param {string} source */
  const begin = (source) => () => open(() => post("library/encounters", { source }));

  /** @param {Server.StockRow} row */
  const stockCard = (row) =>
    button([sketchOf(row.sketch), h("b", {}, row.name), h("small", {}, row.notes)], begin(row.id), {
      class: "stock",
      id: row.id,
    });

  /** @param {Server.RulesetForms} ruleset */
  const shelf = ({ name }) =>
    h(
      "section",
      { "aria-label": titled(name) },
      h("h3", {}, titled(name)),
      h(
        "div",
        { class: "stocks" },
        button([h("span", { "aria-hidden": "true" }, "+"), h("b", {}, "Build a new encounter")], begin(name), {
          class: "stock blank",
        }),
        stock.filter((row) => row.ruleset === name).map(stockCard),
      ),
    );

  const setUp = h("div", { class: "section-head" }, h("h2", {}, "Set up a battle"));
  redraw(
    root,
    h(
      "main",
      { class: "start", ...dropping(upload) },
      h(
        "div",
        { class: "banner" },
        h(
          "div",
          {},
          h("h1", {}, "vehenv table"),
          h("p", {}, "Ship battles for game night, against crews that can fight."),
        ),
        h(
          "div",
          { class: "opening" },
          h(
            "div",
            { class: "row" },
            rows.length > 0 &&
              button("New encounter", () => setUp.scrollIntoView({ behavior: "smooth" }), { class: "primary" }),
            fileButton("Open files…", upload, { multiple: true }),
            themeButton(),
          ),
          h("small", {}, "Or drop files here: an encounter with the files that it names, a party, or a saved battle."),
        ),
      ),
      news,
      rows.length > 0 && new Library(rows).element,
      setUp,
      forms.map(shelf),
    ),
  );
  const party = page === "party" && rows.find((row) => row.id === id);
  if (party) partyDialog(rows, party);
}
