// The builder's map: painting terrain, placing ships, and taking a map from a file.

import { dropping, fileButton } from "./choosing.js";
import { button, h, input, labelled, redraw, titled } from "./dom.js";
import { listed, put, squareInput } from "./fields.js";
import { BattleMap, TERRAIN } from "./map.js";
import { isMapping } from "./patches.js";

/** @import { Builder } from "./builder.js" */

const MOST_SQUARES = 64;
const OPEN = ".";
const IS_PICTURE = /\.(png|jpe?g|webp|gif)$/i;
const TOO_LARGE = /(\d+) by (\d+) squares, and a battle has at most/;

export class MapEditor {
  /** The sign of the terrain to paint, or none to place ships. */
  #tool = "";
  /** @type {string | null} The ship that is being placed. */
  #held = null;
  /** @type {((square: Square) => void) | null} What takes the square that is being picked for an objective. */
  #picking = null;
  /** @type {string[]} As it is shown, which may be ahead of the table. */
  #terrain = [];
  /** @type {string[]} With what a smaller size has cut off, so that a larger one brings it back. */
  #uncut = [];
  #tools = h("div", { class: "row" });
  #source = h("div", { class: "map-source" });
  #offer = h("div", { class: "row" });

  /** @param {Builder} builder @param {HTMLElement} news It goes below the map, which must not move under the brush. */
  constructor(builder, news) {
    this.builder = builder;
    this.draft = builder.draft;
    this.map = new BattleMap({
      whole: true,
      onPick: (square, ship) => this.#pick(square, ship),
      paints: () => this.#tool in TERRAIN,
    });
    const settings = h("div", {}, h("div", { "data-path": "map" }, this.#source), this.#offer);
    this.element = h(
      "section",
      { "aria-label": "The map", ...dropping(this.#import) },
      this.#tools,
      this.map.element,
      settings,
      news,
    );
  }

  /** @returns {Mapping} */
  get #area() {
    return isMapping(this.draft.document.map) ? this.draft.document.map : {};
  }

  get #isImported() {
    return this.#area.from != null || this.#area.picture != null;
  }

  /** @param {string[]} rows */
  #setRows(rows) {
    const area = this.#area,
      size = [rows[0].length, rows.length];
    const needsRows = "rows" in area || this.#isImported || rows.some((row) => /[^.]/.test(row));
    if (needsRows) area.rows = Array.isArray(area.rows) ? rows : rows.map((row) => `${row}\n`).join("");
    if (!this.#isImported) put(area, "size", needsRows ? null : size);
    [this.draft.document.map, this.#terrain] = [area, rows];
    this.builder.changed();
    this.#drawMap();
  }

  /** @param {number} axis @param {string} typed */
  #resize(axis, typed) {
    const rows = this.#terrain,
      uncut = this.#uncut;
    const [width, height] = [rows[0].length, rows.length].with(axis, Number(typed));
    if (![width, height].every((each) => Number.isInteger(each) && each >= 1 && each <= MOST_SQUARES))
      return this.builder.show([{ text: `A map is 1 to ${MOST_SQUARES} squares each way.` }]);
    this.#uncut = Array.from({ length: Math.max(rows.length, uncut.length) }, (_, y) => {
      const shown = rows[y] ?? "";
      return shown + (uncut[y] ?? "").slice(shown.length);
    });
    this.#setRows(Array.from({ length: height }, (_, y) => (this.#uncut[y] ?? "").padEnd(width, OPEN).slice(0, width)));
  }

  /**
   * The ships of one entry go where its first does. Placing another gives each an entry of its own.
   * @param {string} name
   * @param {Square} square
   */
  #place(name, square) {
    const { draft } = this,
      cards = draft.sheet.preview?.ships ?? [];
    const berth = draft.berths[cards.findIndex((each) => each.name === name)];
    if (!berth || !draft.ships(berth.side).includes(berth.ship)) return;
    const { ship, side, copy } = berth,
      party = draft.sourceOf(ship)?.party ?? [];
    if (!copy && (ship.name != null || party.length < 2)) return put(ship, "at", square);
    const shared = party.length || ship.name == null ? [] : [ship.name, ...listed(ship.known_as)];
    const totals = draft.totals.get(ship) ?? [];
    delete ship.count;
    const entries = cards
      .filter((_, index) => draft.berths[index]?.ship === ship)
      .map((card, number) => {
        const entry = Object.assign(number ? structuredClone(ship) : ship, { name: card.name });
        put(entry, "at", number === copy ? square : card.at);
        put(entry, "known_as", shared.length > 1 ? shared : (shared[0] ?? entry.known_as));
        draft.totals.set(entry, [totals[number]]);
        return entry;
      });
    draft.ships(side).splice(draft.ships(side).indexOf(ship), 1, ...entries);
    this.builder.untieNames();
  }

  /** @param {Square} square @param {string} [ship] */
  #pick([x, y], ship) {
    const terrain = this.#terrain,
      held = this.#held;
    if (this.#tool in TERRAIN) {
      if (terrain[y][x] !== this.#tool) this.#setRows(terrain.with(y, [...terrain[y]].with(x, this.#tool).join("")));
      return;
    }
    if (this.#picking) this.#picking([x, y]);
    else if (held) this.builder.reshaped(() => this.#place(held, [x, y]));
    this.#held = (!held && !this.#picking && ship) || null;
    this.#picking = null;
    this.#drawMap();
  }

  /** @param {(square: Square) => void} take */
  pickSquare(take) {
    if (!this.#terrain.length) return;
    [this.#tool, this.#held, this.#picking] = ["", null, take];
    this.#drawTools();
    this.#drawMap();
    this.map.focus();
  }

  #drawMap() {
    const { preview } = this.draft.sheet,
      terrain = this.#terrain;
    this.map.element.hidden = !preview;
    if (!preview) return;
    const aimed = this.#held ?? (this.#picking && "the objective");
    const hint = this.#tool
      ? "Click or drag to paint"
      : aimed
        ? `Click a square for ${aimed}`
        : "Click a ship, then a square";
    this.map.draw({ ...preview, terrain, active: this.#held, hint });
  }

  #drawTools() {
    /** @param {string[]} tool */
    const tool = ([sign, name]) => {
      const choose = () => {
        [this.#tool, this.#held, this.#picking] = [sign, null, null];
        this.#drawTools();
        this.#drawMap();
      };
      return button(titled(name), choose, { "aria-pressed": String(this.#tool === sign), id: `tool ${name}` });
    };
    redraw(this.#tools, [["", "place ships"], ...Object.entries(TERRAIN)].map(tool));
  }

  /** A picture that comes with a map's export lies under it. @param {File[]} files */
  #import = (files) =>
    this.builder.attach(files, (names) => {
      const picture = names.find((name) => IS_PICTURE.test(name)),
        other = names.find((name) => !IS_PICTURE.test(name));
      const area = this.#area,
        hasExport = area.from != null && !IS_PICTURE.test(area.from);
      if (other) this.draft.document.map = { from: other, ...(picture && { picture }) };
      else if (hasExport) area.picture = picture;
      else this.draft.document.map = { from: picture, ...(area.rows != null && { rows: area.rows }) };
    });

  #sizeFields() {
    /** @param {string} name @param {number} axis */
    const field = (name, axis) =>
      labelled(
        name,
        h("input", {
          value: axis ? this.#terrain.length : this.#terrain[0]?.length,
          inputmode: "numeric",
          "data-id": name,
          onchange: (/** @type {On<HTMLInputElement>} */ event) => this.#resize(axis, event.target.value),
        }),
      );
    return this.#terrain.length > 0 && ["width", "height"].map(field);
  }

  #importFields() {
    const area = this.#area,
      { changed } = this.builder;
    /** @param {string} key @param {string} label @param {string} placeholder */
    const field = (key, label, placeholder) => {
      const properties = { placeholder, "data-id": `map.${key}` };
      /** @param {string} value */
      const edit = (value) => {
        put(area, key, value);
        changed();
      };
      const isList = placeholder.includes(",");
      return labelled(label, isList ? squareInput(area, key, changed, properties) : input(area[key], edit, properties));
    };
    return [
      field("grid", "pixels per square", "as in the file"),
      field("offset", "grid starts at pixel", "0, 0"),
      field("crop", "crop, in squares", "x, y, width, height"),
      field("coarsen", "join squares by", "1"),
    ];
  }

  #drawSource() {
    const { builder } = this,
      area = this.#area;
    const plain = () =>
      builder.reshaped(() => {
        this.draft.document.map = {};
        this.#setRows(this.#terrain.length ? this.#terrain : Array(24).fill(OPEN.repeat(32)));
      });
    redraw(
      this.#source,
      h("div", { class: "fields" }, this.#isImported ? this.#importFields() : this.#sizeFields()),
      h(
        "div",
        { class: "row" },
        fileButton("Map from a file…", this.#import, { multiple: true }),
        this.#isImported
          ? button(`Drop ${area.from ?? area.picture}`, plain, { class: "quiet" })
          : h("small", {}, "A picture, a Universal VTT file or a Foundry scene"),
      ),
    );
  }

  /** What a click can do about a map that is too large, or a painting that no longer fits. */
  #drawOffer() {
    const problems = this.draft.sheet.problems.filter(({ key }) => key?.toLowerCase().startsWith("map"));
    const size = problems.flatMap(({ text }) => TOO_LARGE.exec(text)?.slice(1).map(Number) ?? []);
    /** @param {string} label @param {Mapping} keys */
    const offer = (label, keys) => {
      const mend = () => {
        for (const [key, value] of Object.entries(keys)) put(this.#area, key, value);
      };
      return button(label, () => this.builder.reshaped(mend));
    };
    const factor = Math.ceil(Math.max(...size) / MOST_SQUARES),
      part = size.map((each) => Math.min(each, MOST_SQUARES));
    redraw(
      this.#offer,
      size.length > 0 && [
        offer(`Coarsen: ${factor} by ${factor} squares become one`, { coarsen: factor }),
        offer(`Crop to ${part.join(" by ")} squares`, { crop: [0, 0, ...part], coarsen: null }),
      ],
      this.#isImported &&
        problems.some(({ key }) => /rows$/i.test(key ?? "")) &&
        offer("Clear what was painted", { rows: null }),
    );
  }

  /** @param {boolean} isWhole Whether the document has changed under the map's own fields too. */
  draw(isWhole) {
    const { preview } = this.draft.sheet,
      before = [this.#terrain.length, this.#terrain[0]?.length].join();
    if (this.draft.isSettled) this.#terrain = preview?.terrain ?? [];
    const isResized = before !== [this.#terrain.length, this.#terrain[0]?.length].join();
    if (isWhole) [this.#held, this.#picking] = [null, null];
    if (isWhole) this.#drawTools();
    if (isWhole || (isResized && !this.#isImported)) this.#drawSource();
    this.#drawOffer();
    this.#drawMap();
  }
}
