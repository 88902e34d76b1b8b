// Setting up a battle. The draft is an encounter document, which the server checks after every change.

import { download, post, problemsOf, rulesets } from "./api.js";
import { card, mark } from "./cards.js";
import { button, checkbox, h, input, labelled, problemList, redraw, select, titled, words } from "./dom.js";
import { BattleMap, TERRAIN } from "./map.js";
import { prepButtons } from "./prep.js";
import { required } from "./required.js";
import { fieldOf, placeProblems, put, shipForm, squareInput } from "./ship_form.js";
import { refreshNames, shipStory, sideStory } from "./story_form.js";

/** @type {Side[]} */
const SIDES = ["players", "enemies"];
const KEPT = "vehenv draft";
const KEPT_FILES = "vehenv draft's files";
const PAUSE_MS = 150;

export class Builder {
  /** @type {Server.Preview | undefined} The last draft that the server accepted. */
  preview;
  /** @type {Record<string, number | string>} */
  initiative = {};
  /** @type {Set<Side>} The sides that roll real dice. */
  typed = new Set(["players"]);
  /** The sign of the terrain to paint, or none to place ships. */
  tool = "";
  /** @type {Server.Card | null | undefined} The ship that is being placed. */
  held;
  /** @type {((square: Square) => void) | null} What takes the square that is being picked for an objective. */
  picking = null;
  /** @type {Set<string>} */
  opened = new Set();
  /** @type {number | undefined} */
  timer;
  form = h("div", { class: "form" });
  news = h("div");
  tools = h("div", { class: "row" });
  roster = h("div", { class: "roster" });

  /** @param {Server.RulesetForms} ruleset */
  static blank(ruleset) {
    const side = () => ({ ships: [{ base: Object.keys(ruleset.ships)[1] }] });
    return { name: "New encounter", ruleset: ruleset.name, map: { size: [32, 24] }, players: side(), enemies: side() };
  }

  /** @returns {Mapping | null} */
  static kept = () => JSON.parse(localStorage.getItem(KEPT) ?? "null");

  /**
   * The files that the draft was opened from, so that the server can keep their comments.
   * @returns {Record<string, string>}
   */
  static files = () => JSON.parse(localStorage.getItem(KEPT_FILES) ?? "{}");

  /** @param {Opening} opening */
  static open({ encounter, typed }) {
    localStorage.setItem(KEPT, JSON.stringify(encounter));
    localStorage.setItem(KEPT_FILES, JSON.stringify(typed ?? {}));
    location[location.hash === "#draft" ? "replace" : "assign"]("#build");
  }

  /** @param {HTMLElement} root */
  static async resume(root) {
    const draft = Builder.kept();
    const ruleset = (await rulesets()).find((each) => each.name === draft?.ruleset.toLowerCase());
    if (draft && ruleset) await new Builder(root, ruleset, draft).check();
    else location.replace("#");
  }

  /** @param {HTMLElement} root @param {Server.RulesetForms} ruleset @param {Mapping} draft */
  constructor(root, ruleset, draft) {
    this.root = root;
    this.ruleset = ruleset;
    this.draft = draft;
    this.map = new BattleMap({
      whole: true,
      onPick: (square, ship) => this.pick(square, ship),
      paints: () => this.tool in TERRAIN,
    });
    /** @type {import("./story_form.js").Teller} */
    this.teller = {
      ruleset,
      names: (side) => this.names(side),
      changed: this.changed,
      pickSquare: (take) => {
        if (!this.preview) return;
        [this.tool, this.held, this.picking] = ["", null, take];
        this.drawPreview();
        this.map.focus();
      },
    };
    this.startButton = button("Start the battle", () => this.start(), { class: "primary" });
    /** @param {Opening} opening */
    const adopt = ({ encounter, typed }) => {
      localStorage.setItem(KEPT_FILES, JSON.stringify(typed ?? {}));
      this.reshaped(() => Object.assign(draft, encounter));
    };
    const save = () =>
      this.attempt(async () => download(await post("encounter-file", { encounter: draft, typed: Builder.files() })));
    redraw(
      root,
      h(
        "header",
        {},
        h("a", { href: "#" }, "← Start"),
        h("h1", {}, `Set up: ${ruleset.name}`),
        h(
          "nav",
          {},
          prepButtons(ruleset, draft, Builder.files, adopt),
          button("Download as a file", save),
          this.startButton,
        ),
      ),
      h(
        "main",
        { class: "builder" },
        this.form,
        h("div", { class: "preview" }, this.news, this.tools, this.map.element, this.roster),
      ),
    );
    this.drawForm();
  }

  changed = () => {
    localStorage.setItem(KEPT, JSON.stringify(this.draft));
    refreshNames(this.form);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.check(), PAUSE_MS);
  };

  /** @param {() => unknown} change */
  reshaped(change) {
    change();
    this.drawForm();
    this.changed();
  }

  /** @param {Mapping} holder @param {string} key @param {unknown} value */
  edit(holder, key, value) {
    put(holder, key, value);
    this.changed();
  }

  /** @param {Problem[]} problems @param {string[]} warnings */
  show(problems, warnings = []) {
    const elsewhere = placeProblems(this.root, problems);
    const marked =
      problems.length > elsewhere.length ? [{ text: "Something in the form needs mending; it is marked there." }] : [];
    redraw(
      this.news,
      problemList([...elsewhere, ...marked]),
      warnings.map((text) => h("p", { class: "notes" }, `Note: ${text}.`)),
    );
  }

  /** @param {() => Promise<void>} work */
  async attempt(work) {
    try {
      await work();
    } catch (error) {
      this.show(problemsOf(error));
    }
  }

  check() {
    const sent = JSON.stringify(this.draft);
    return this.attempt(async () => {
      const preview = await post("check", { encounter: this.draft });
      if (sent !== JSON.stringify(this.draft)) return;
      this.preview = preview;
      refreshNames(this.form);
      this.show([], preview.warnings);
      this.drawPreview();
    });
  }

  async start() {
    clearTimeout(this.timer);
    this.startButton.disabled = true;
    redraw(this.news, h("p", { role: "status" }, "Starting… A ruleset's first battle takes a minute or two, once."));
    const names = this.preview?.ships.map((ship) => ship.name) ?? [];
    const initiative = Object.fromEntries(Object.entries(this.initiative).filter(([name]) => names.includes(name)));
    await this.attempt(async () => {
      location.hash = `battle/${(await post("battles", { encounter: this.draft, initiative, typed: [...this.typed] })).battle}`;
    });
    this.startButton.disabled = false;
  }

  // The map

  /** The draft's ships, one entry for each that `count` makes, in the preview's order. */
  listings() {
    return SIDES.flatMap((side) =>
      this.draft[side].ships.flatMap((/** @type {Mapping} */ ship) =>
        Array(Math.min(Number(ship.count) || 1, 16)).fill(ship),
      ),
    );
  }

  /** @param {string[]} rows */
  setRows(rows) {
    this.draft.map = rows.some((row) => /[^.]/.test(row)) ? { rows } : { size: [rows[0].length, rows.length] };
    required(this.preview).terrain = rows;
  }

  /** @param {Square} square @param {string} [ship] */
  pick([x, y], ship) {
    const { terrain, ships } = required(this.preview);
    if (this.picking) {
      this.picking([x, y]);
      this.picking = null;
      this.drawPreview();
    } else if (this.tool in TERRAIN) {
      this.setRows(terrain.with(y, [...terrain[y]].with(x, this.tool).join("")));
      this.drawPreview();
      this.changed();
    } else if (ship && !this.held) {
      this.held = ships.find((each) => each.name === ship);
      this.drawPreview();
    } else if (this.held) {
      const listing = this.listings()[ships.findIndex((each) => each.name === this.held?.name)];
      this.held = null;
      this.reshaped(() => {
        if (listing) listing.at = [x, y];
      });
    }
  }

  /** @param {number} axis @param {string} typed */
  resize(axis, typed) {
    const rows = required(this.preview).terrain,
      size = [rows[0].length, rows.length].with(axis, Number(typed));
    if (!size.every((each) => Number.isInteger(each) && each >= 1 && each <= 64))
      return this.show([{ text: "A map is 1 to 64 squares each way." }]);
    this.setRows(Array.from({ length: size[1] }, (_, y) => (rows[y] ?? "").padEnd(size[0], ".").slice(0, size[0])));
    this.changed();
  }

  drawPreview() {
    const { terrain, ships, aims } = required(this.preview);
    /** @param {string[]} tool */
    const tool = ([sign, name]) =>
      button(
        titled(name),
        () => {
          this.tool = sign;
          this.held = this.picking = null;
          this.drawPreview();
        },
        { "aria-pressed": String(this.tool === sign), id: `tool ${name}` },
      );
    /** @param {string} name @param {number} axis */
    const side = (name, axis) =>
      labelled(
        name,
        h("input", {
          value: axis ? terrain.length : terrain[0].length,
          size: 2,
          "data-id": name,
          onchange: (/** @type {On<HTMLInputElement>} */ event) => this.resize(axis, event.target.value),
        }),
        { class: "inline" },
      );
    redraw(this.tools, [["", "place ships"], ...Object.entries(TERRAIN)].map(tool), ["width", "height"].map(side));
    const hint = this.tool
      ? "Click or drag to paint"
      : this.held || this.picking
        ? `Click a square for ${this.held?.name ?? "the objective"}`
        : "Click a ship, then a square";
    this.map.draw({ terrain, ships, aims, active: this.held?.name, hint });
    /** @param {Ship} ship */
    const total = (ship) =>
      labelled(
        [mark(ship), ship.name, "arrives" in ship && ship.arrives && ` (round ${ship.arrives})`],
        input(this.initiative[ship.name], (value) => put(this.initiative, ship.name, value), {
          placeholder: "rolled for you",
          inputmode: "numeric",
          "data-id": `initiative ${ship.name}`,
        }),
        { "data-path": `initiative.${ship.name}` },
      );
    /** @param {Side} name */
    const dice = (name) =>
      checkbox(`the ${name}`, this.typed.has(name), (on) => this.typed[on ? "add" : "delete"](name), {
        "data-id": `dice ${name}`,
      });
    redraw(
      this.roster,
      h("fieldset", { class: "words" }, h("legend", {}, "Real dice: I type in the rolls of"), SIDES.map(dice)),
      h("fieldset", {}, h("legend", {}, "Initiative totals"), h("div", { class: "fields" }, ships.map(total))),
      h(
        "div",
        { class: "stat-blocks" },
        ships.map((ship) => card(ship, { opened: this.opened })),
      ),
    );
  }

  // The form

  /**
   * @param {string} label
   * @param {Mapping} holder
   * @param {string} key
   * @param {string} path
   * @param {Properties} [properties]
   */
  text(label, holder, key, path, properties) {
    return labelled(
      label,
      input(holder[key], (value) => this.edit(holder, key, value), properties),
      { "data-path": path },
    );
  }

  /**
   * @param {string} label
   * @param {Mapping} holder
   * @param {string} key
   * @param {string} path
   * @param {Choice[]} choices
   */
  word(label, holder, key, path, choices) {
    return labelled(
      label,
      select(choices, holder[key]?.toLowerCase() ?? "", (value) => this.edit(holder, key, value)),
      { "data-path": path },
    );
  }

  /** A `count` gives a shared name. Only the server knows what unnamed and numbered ships are called. @param {Side} side */
  names(side) {
    const listings = this.listings(),
      known = this.preview?.ships ?? [];
    /** @param {Mapping} ship */
    const namesOf = (ship) => {
      const made = known.length === listings.length ? known.filter((_, index) => listings[index] === ship) : [];
      const numbered = made.map(({ name }) => name).filter((name) => name.startsWith(ship.name ?? ""));
      if (!ship.name) return numbered.length ? numbered : [titled(ship.base ?? "")];
      return [String(ship.name), ...(made.length > 1 ? numbered : [])];
    };
    return [...new Set(this.draft[side].ships.flatMap(namesOf))].filter(Boolean);
  }

  /** @param {Side} side @param {Mapping} ship @param {string} path */
  agent(side, ship, path) {
    const own = typeof ship.agent === "object" && ship.agent;
    const choices = [
      ["", "(ace)"],
      ...this.ruleset.agents,
      ...(own ? [["own", `${own.name ?? "its own"} (playbook)`]] : []),
    ];
    /** @param {string} value */
    const choose = (value) => this.edit(ship, "agent", value === "own" ? own : value);
    return labelled(
      side === "enemies" ? "crewed by" : "advised by",
      select(choices, own ? "own" : (ship.agent ?? ""), choose),
      { "data-path": `${path}.agent` },
    );
  }

  /** @param {Side} name */
  side(name) {
    const side = this.draft[name];
    /** @param {Mapping} each @param {number} index */
    const ship = (each, index) => {
      const path = `${name}.ships[${index}]`;
      const remove = button("Remove", () => this.reshaped(() => side.ships.splice(index, 1)), {
        class: "quiet",
        disabled: side.ships.length === 1,
      });
      return shipForm(
        this.ruleset,
        each,
        path,
        this.changed,
        shipStory(this.teller, name, each, path),
        labelled("at", squareInput(each, "at", this.changed), { "data-path": `${path}.at` }),
        this.agent(name, each, path),
        remove,
      );
    };
    const add = () => this.reshaped(() => side.ships.push({ base: Object.keys(this.ruleset.ships)[1] }));
    return h(
      "section",
      { "aria-label": titled(name), "data-path": name },
      h("h2", {}, `The ${name}`),
      h(
        "div",
        { class: "fields" },
        this.word("home edge", side, "home_edge", `${name}.home_edge`, [
          ["", "(behind it)"],
          "north",
          "east",
          "south",
          "west",
        ]),
      ),
      sideStory(this.teller, name, side),
      side.ships.map(ship),
      button("Add a ship", add, { id: `add ${name}` }),
    );
  }

  houseRules() {
    this.draft.options ??= {};
    const { options } = this.draft,
      abilities = this.ruleset.house_abilities;
    /** @param {string} key */
    const rule = (key) => {
      const known = this.ruleset.house_rules.find((each) => each.id === key);
      /** @param {string} value */
      const edit = (value) => this.edit(options, key, value);
      const control = known?.choices.length
        ? select([["", `(${words(known.default)})`], ...known.choices], String(options[key] ?? ""), edit)
        : input(options[key], edit, { placeholder: known?.default });
      return labelled(`${words(key)}${known ? `: ${known.about}` : ""}`, control, {
        class: "wide",
        "data-path": `options.${key}`,
      });
    };
    const unset = this.ruleset.house_rules.filter(
      (each) => !(each.id in options) && (each.id === "banned" || !each.default.startsWith("[")),
    );
    /** @param {string} key */
    const add = (key) =>
      this.reshaped(
        () => (options[key] = key === "banned" ? [] : required(unset.find((each) => each.id === key)).default),
      );
    return h(
      "section",
      {},
      h("h2", {}, "House rules"),
      h(
        "div",
        { class: "fields" },
        Object.keys(options)
          .filter((key) => key !== "ships" && key !== abilities.key)
          .map(rule),
        fieldOf(abilities, options, null, `options.${abilities.key}`, this.changed),
      ),
      labelled(
        "add one",
        select([["", "—"], ...unset.map((each) => [each.id, `${words(each.id)}: ${each.about}`])], "", add, {
          "data-id": "add rule",
        }),
      ),
    );
  }

  drawForm() {
    const { draft, ruleset } = this;
    this.picking = null;
    redraw(
      this.form,
      h(
        "div",
        { class: "fields" },
        this.text("encounter name", draft, "name", "name"),
        ruleset.scales.length > 0 && this.word("scale", draft, "scale", "scale", ruleset.scales),
        this.text("feet per square", draft, "feet_per_square", "feet_per_square", { inputmode: "numeric" }),
        this.text("round limit", draft, "round_limit", "round_limit", { placeholder: 30, inputmode: "numeric" }),
      ),
      SIDES.map((side) => this.side(side)),
      this.houseRules(),
    );
  }
}
