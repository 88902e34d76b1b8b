// The list of the GM's battles, encounters and parties: finding one, and tidying them.

import { download, get, post, problemsOf } from "./api.js";
import { addressOf, destinations } from "./destinations.js";
import { button, dialog, h, input, labelled, problemList, redraw, titled } from "./dom.js";
import { sketchOf } from "./sketch.js";

/** @typedef {Server.Row["shelf"]} Shelf */

/** @type {Server.Row["kind"][]} */
const KINDS = ["battles", "encounters", "parties"];
/** @type {Shelf[]} */
const SHELVES = ["current", "archived", "deleted"];
const MOVED = { current: "is back", archived: "is archived", deleted: "is deleted" };
const MOST_NAMES = 4;
const MOST_ROWS = 6;

/** @param {string} text */
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
/** @param {Server.Row} row */
const dateOf = (row) => new Date(row.saved * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
/** @param {Server.Row} row */
const itemOf = ({ kind, id }) => ({ kind, item_id: id });

/** @param {Server.Row} row */
function fleets({ sketch: { ships = [] } }) {
  /** @param {string} side */
  const fleet = (side) => {
    const own = ships.filter((ship) => ship.side === side),
      more = own.length - MOST_NAMES;
    const names = own
      .slice(0, MOST_NAMES)
      .map((ship, index) => [index > 0 && ", ", h(ship.is_out ? "s" : "span", {}, ship.name)]);
    return own.length > 0 && h("span", { class: `fleet ${side}` }, names, more > 0 && ` and ${more} more`);
  };
  return h("p", { class: "fleets" }, fleet("players"), fleet("enemies") && [" against ", fleet("enemies")]);
}

/** A party is opened by choosing where it goes. @param {Server.Row[]} rows @param {Server.Row} party */
export function partyDialog(rows, party) {
  const at = { party_id: party.id },
    news = h("div");
  const save = () =>
    get("library/parties/{party_id}/file", at).then(download, (error) => redraw(news, problemList(problemsOf(error))));
  dialog(
    party.name,
    fleets(party),
    h("h3", {}, "Bring it into"),
    destinations(rows, party.ruleset, (to) => post("library/parties/{party_id}/send", to, at)),
    h("div", { class: "row" }, button("Download it", save, { class: "quiet" })),
    news,
  );
}

export class Library {
  /** @type {Shelf} */
  #shelf = "current";
  #search = "";
  /** @type {Set<string>} The kinds of which every row is shown. */
  #unfolded = new Set();
  #tabs = h("div", { class: "row", role: "group", "aria-label": "Shelves" });
  #news = h("div", { class: "library-news" });
  #lists = h("div", { class: "shelves" });

  /** @param {Server.Row[]} rows */
  constructor(rows) {
    this.rows = rows;
    /** @param {string} typed */
    const search = (typed) => {
      this.#search = typed;
      this.#draw();
    };
    const box = input("", search, { type: "search", placeholder: "Search by name or ship", "aria-label": "Search" });
    this.element = h(
      "section",
      { "aria-label": "Your library" },
      h("div", { class: "section-head" }, h("h2", {}, "Your library"), box, this.#tabs),
      this.#lists,
      this.#news,
    );
    this.#draw();
  }

  /** @param {() => Promise<unknown>} change @param {Content} told @param {HTMLElement} news For a refusal. */
  async #change(change, told, news = this.#news) {
    try {
      await change();
      this.rows = await get("library");
    } catch (error) {
      return redraw(news, problemList(problemsOf(error)));
    }
    news.closest("dialog")?.close();
    redraw(this.#news, told && h("p", { role: "status" }, told));
    this.#draw();
  }

  /** @param {Server.Row} row @param {Shelf} shelf */
  #move(row, shelf) {
    /** @param {Shelf} to */
    const put = (to) => () => post("library/{kind}/{item_id}/shelf", { shelf: to }, itemOf(row));
    const undo = button("Undo", () => this.#change(put(row.shelf), null), { class: "link" });
    return this.#change(put(shelf), [`${row.name} ${MOVED[shelf]}. `, undo]);
  }

  /** @param {Server.Row} row */
  #rename(row) {
    let { name } = row;
    const news = h("div"),
      field = input(name, (typed) => (name = typed), { autofocus: true });
    /** @param {Event} event */
    const onsubmit = (event) => {
      event.preventDefault();
      this.#change(() => post("library/{kind}/{item_id}/name", { name }, itemOf(row)), null, news);
    };
    dialog(
      "Rename",
      h("form", { onsubmit }, labelled("name", field), h("button", { class: "primary" }, "Rename")),
      news,
    );
    field.select();
  }

  /** @param {Server.Row} row */
  #erase(row) {
    const news = h("div");
    const erase = () => this.#change(() => post("library/{kind}/{item_id}/erase", {}, itemOf(row)), null, news);
    dialog(
      `Erase ${row.name}?`,
      h("p", {}, "There is no way back from this."),
      h("div", { class: "row" }, button("Erase it for good", erase)),
      news,
    );
  }

  /** @param {Server.Row} row */
  #row(row) {
    /** @param {string} label @param {() => unknown} act */
    const action = (label, act) => button(label, act, { class: "link" });
    const { shelf } = row;
    const name =
      row.kind === "parties"
        ? button(row.name, () => partyDialog(this.rows, row), { class: "link opener" })
        : h("a", { href: addressOf(row), class: "opener" }, row.name);
    return h(
      "li",
      { class: "kept", "aria-label": row.name },
      sketchOf(row.sketch),
      h(
        "div",
        {},
        h("h4", {}, name),
        fleets(row),
        h(
          "p",
          { class: "facts" },
          h("span", { class: "chip" }, row.state),
          h(
            "small",
            {},
            [titled(row.ruleset), dateOf(row), shelf !== this.#shelf && shelf].filter(Boolean).join(" · "),
          ),
        ),
        h(
          "div",
          { class: "actions" },
          shelf !== "current" && action("Bring back", () => this.#move(row, "current")),
          shelf !== "deleted" && action("Rename", () => this.#rename(row)),
          shelf === "current" && action("Archive", () => this.#move(row, "archived")),
          shelf === "deleted"
            ? action("Erase…", () => this.#erase(row))
            : action("Delete", () => this.#move(row, "deleted")),
        ),
      ),
    );
  }

  /** A search of the current shelf looks in the archive too. @param {Server.Row} row */
  #isWanted(row) {
    const wanted = folded(this.#search).split(/\s+/).filter(Boolean),
      names = (row.sketch.ships ?? []).map((ship) => ship.name);
    const said = folded([row.name, row.ruleset, row.state, dateOf(row), ...names].join(" "));
    const isNear =
      row.shelf === this.#shelf || (wanted.length > 0 && this.#shelf === "current" && row.shelf === "archived");
    return isNear && wanted.every((word) => said.includes(word));
  }

  #draw() {
    const found = this.rows.filter((row) => this.#isWanted(row));
    /** @param {Shelf} shelf */
    const tab = (shelf) => {
      const choose = () => {
        this.#shelf = shelf;
        this.#draw();
      };
      const count = this.rows.filter((row) => row.shelf === shelf).length;
      return button(`${titled(shelf)} ${count}`, choose, { "aria-pressed": String(shelf === this.#shelf), id: shelf });
    };
    /** @param {string} kind */
    const list = (kind) => {
      const rows = found.filter((row) => row.kind === kind),
        shown = this.#unfolded.has(kind) || this.#search ? rows : rows.slice(0, MOST_ROWS);
      const unfold = () => {
        this.#unfolded.add(kind);
        this.#draw();
      };
      return (
        rows.length > 0 &&
        h(
          "section",
          { "aria-label": titled(kind) },
          h("h3", {}, titled(kind)),
          h(
            "ul",
            {},
            shown.map((row) => this.#row(row)),
          ),
          shown.length < rows.length && button(`Show all ${rows.length}`, unfold, { class: "link" }),
        )
      );
    };
    redraw(this.#tabs, SHELVES.map(tab));
    redraw(
      this.#lists,
      found.length
        ? KINDS.map(list)
        : h("p", { class: "notes" }, this.#search ? "Nothing matches." : "Nothing is here."),
    );
  }
}
