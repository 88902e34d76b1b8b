// An encounter of the library, as the page holds it. The forms change `document`, and this sends what they changed.

import { get, post, problemsOf, Refused } from "./api.js";
import { merged, patchesBetween, snapshot } from "./patches.js";

/** @type {Side[]} */
export const SIDES = ["players", "enemies"];
const PAUSE_MS = 150;
const RETRY_MS = 2000;

/** Until the table has confirmed an edit, the browser keeps it too. @param {string} id */
const unsentKey = (id) => `vehenv unsent ${id}`;

export class Draft {
  /** @type {Mapping} */
  document = {};
  /** @type {Set<Side>} The sides that roll real dice. */
  typed = new Set();
  /** @type {WeakMap<Mapping, string[]>} The initiative totals of each entry's ships. */
  totals = new WeakMap();
  /** @type {(Berth | undefined)[]} For each ship of the preview. */
  berths = [];
  /** @type {"saved" | "saving" | "unsaved"} */
  state = "saved";
  /** @type {Problem[]} Why the last request failed. */
  refusal = [];
  wasOvertaken = false;
  /** Called with true if the document itself has been replaced. @type {(isNew: boolean) => void} */
  onSheet = () => {};
  onState = () => {};
  /** @type {WeakMap<Mapping, { from: Typed, base: Typed, source: Server.Inheritance }>} */
  #sources = new WeakMap();
  #confirmed = { document: {}, table: "" };
  #writer = String(Math.random());
  #lastPaths = "";
  #isTyping = false;
  /** @type {number | undefined} */
  #timer;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /** @param {string} id */
  static async open(id) {
    const unsent = localStorage.getItem(unsentKey(id));
    /** @type {Problem[]} */
    let refusal = [];
    try {
      if (unsent) await post("library/encounters/{entry_id}/edits", JSON.parse(unsent), { entry_id: id });
    } catch (error) {
      if (!(error instanceof Refused && error.status)) throw error;
      refusal = [{ text: `Your last change could not be saved: ${error.message}` }];
    }
    localStorage.removeItem(unsentKey(id));
    return Object.assign(new Draft(await get("library/encounters/{entry_id}", { entry_id: id })), { refusal });
  }

  /** @param {Server.Sheet} sheet */
  constructor(sheet) {
    this.sheet = sheet;
    this.at = { entry_id: sheet.id };
    this.#replace(sheet);
  }

  /** @param {Side} side @returns {Mapping[]} */
  ships = (side) => this.document[side].ships;

  /** The entries of `ships` and `designs`, by the keys that a sheet gives them. */
  #entries() {
    const ships = SIDES.flatMap((side) => this.ships(side).map((ship, index) => [`${side}.${index}`, ship]));
    const designs = Object.entries(this.document.designs ?? {}).map(([id, design]) => [`designs.${id}`, design]);
    return new Map(/** @type {[string, Mapping][]} */ ([...ships, ...designs]));
  }

  /** What a ship inherits, unless its base has been changed since the table said. @param {Mapping} ship */
  sourceOf(ship) {
    const known = this.#sources.get(ship);
    return known && known.from === ship.from && known.base === ship.base ? known.source : undefined;
  }

  #table() {
    const totals = [...this.#entries()].flatMap(([key, ship]) =>
      (this.totals.get(ship) ?? []).flatMap((total, copy) => (total ? [[`${key}.${copy}`, total]] : [])),
    );
    return { initiative: Object.fromEntries(totals), typed: SIDES.filter((side) => this.typed.has(side)) };
  }

  /** @returns {Server.Edit | null} */
  #unsent() {
    const patches = snapshot(patchesBetween(this.#confirmed.document, this.document)),
      table = this.#table();
    if (!patches.length && JSON.stringify(table) === this.#confirmed.table) return null;
    return { revision: this.sheet.revision, patches, ...table, writer: this.#writer };
  }

  get isSettled() {
    return !this.#unsent();
  }

  #keepUnsent() {
    const edit = this.#unsent();
    if (edit) localStorage.setItem(unsentKey(this.sheet.id), JSON.stringify(edit));
    else localStorage.removeItem(unsentKey(this.sheet.id));
    this.state = !edit ? "saved" : this.refusal.length ? "unsaved" : "saving";
    this.onState();
  }

  /** The forms call this after each change. */
  changed() {
    this.#isTyping = !!document.activeElement?.matches("textarea, input:not([type])");
    this.#keepUnsent();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.save(), PAUSE_MS);
  }

  /**
   * @param {Server.Sheet} sheet
   * @param {Map<string, Mapping>} entries As they stood in the document that the sheet is of.
   * @param {Map<Mapping, Mapping>} asked Their `from` and `base` then.
   */
  #learn(sheet, entries, asked) {
    this.sheet = sheet;
    for (const [key, ship] of entries) {
      const { from, base } = asked.get(ship) ?? ship;
      if (ship) this.#sources.set(ship, { from, base, source: sheet.inherited[key] });
    }
    if (sheet.problems.length && this.berths.length === sheet.berths.length) return;
    this.berths = sheet.berths.map((berth) => {
      const [side, index, copy] = berth.split("."),
        ship = entries.get(`${side}.${index}`);
      return ship && { side: /** @type {Side} */ (side), ship, copy: Number(copy) };
    });
  }

  /** @param {Server.Sheet} sheet */
  #replace(sheet) {
    merged(this.document, sheet.document);
    // A dash with nothing after it is an entry too.
    for (const side of SIDES) this.document[side].ships = this.ships(side).map((ship) => ship ?? {});
    const entries = this.#entries();
    for (const ship of entries.values()) if (ship) this.totals.set(ship, []);
    for (const [berth, total] of Object.entries(sheet.initiative)) {
      const [side, index, copy] = berth.split("."),
        totals = this.totals.get(entries.get(`${side}.${index}`) ?? {});
      if (totals && Number(copy) < 64) totals[Number(copy)] = total;
    }
    this.typed = new Set(sheet.typed);
    this.#confirmed = { document: snapshot(this.document), table: JSON.stringify(this.#table()) };
    [this.berths, this.#lastPaths] = [[], ""];
    this.#learn(sheet, entries, new Map());
  }

  async #send() {
    const edit = this.#unsent();
    if (!edit) return;
    const sent = { document: snapshot(this.document), table: JSON.stringify(this.#table()) },
      entries = this.#entries(),
      asked = new Map([...entries.values()].map((ship) => [ship, { ...ship }]));
    const paths = JSON.stringify([edit.patches?.map((patch) => patch.path), Object.keys(edit.initiative ?? {})]),
      continues = this.#isTyping && paths === this.#lastPaths;
    const { sheet, overtook } = await post("library/encounters/{entry_id}/edits", { ...edit, continues }, this.at);
    [this.#confirmed, this.#lastPaths, this.wasOvertaken] = [sent, paths, overtook];
    this.#learn(sheet, entries, asked);
  }

  /**
   * Requests go one at a time, each after all that has been typed is saved. It gives whether they succeeded.
   * @param {() => Promise<Server.Sheet | null>} [request] A sheet that it gives replaces the document.
   */
  save(request) {
    clearTimeout(this.#timer);
    const turn = this.#queue.then(async () => {
      let sheet;
      try {
        await this.#send();
        sheet = await request?.();
        if (sheet) this.#replace(sheet);
        this.refusal = [];
      } catch (error) {
        this.refusal = problemsOf(error);
        if (error instanceof Refused && !error.status) this.#timer = setTimeout(() => this.save(), RETRY_MS);
      }
      this.#keepUnsent();
      this.onSheet(!!sheet);
      return !this.refusal.length;
    });
    this.#queue = turn.catch(() => {});
    return turn;
  }

  /** Drop what the table would not take, and show what it has. */
  revert() {
    this.#confirmed = { document: snapshot(this.document), table: JSON.stringify(this.#table()) };
    return this.save(() => get("library/encounters/{entry_id}", this.at));
  }

  /** Catch up with another tab, unless something has been typed here meanwhile. */
  refresh = () =>
    this.save(async () => {
      const sheet = await get("library/encounters/{entry_id}", this.at);
      return sheet.revision !== this.sheet.revision && this.isSettled ? sheet : null;
    });

  /** @param {"undo" | "redo"} way */
  step(way) {
    this.wasOvertaken = false;
    return this.save(() => post(`library/encounters/{entry_id}/${way}`, {}, this.at));
  }

  /**
   * Keep files with the encounter. Only what the table makes of the document changes, unless `findsParty`.
   * @param {Record<string, string>} files
   */
  attach = (files, findsParty = false) =>
    this.save(async () => {
      const sheet = await post("library/encounters/{entry_id}/files", { files, finds_party: findsParty }, this.at);
      return this.isSettled || sheet.revision !== this.sheet.revision ? sheet : null;
    });

  /** The page has been left. What is still unsent goes now, or else when the encounter is next opened. */
  async close() {
    this.onSheet = this.onState = () => {};
    await this.save();
    clearTimeout(this.#timer);
  }
}
