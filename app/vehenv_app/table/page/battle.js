// The GM's page for one battle: its state, and every change to it.

import { advicePanel } from "./advice.js";
import { isSettled, nextQuestion, sightsOf } from "./aiming.js";
import { aimList } from "./aims.js";
import { get, post, problemsOf, Refused } from "./api.js";
import { drawLog, roster, turnOrder, verdict } from "./cards.js";
import { button, h, labelled, problemList, redraw, select } from "./dom.js";
import { downtimePanel } from "./downtime.js";
import { BattleMap } from "./map.js";
import { confirmSurrender, ordersPanel } from "./orders.js";
import { required } from "./required.js";
import { exports } from "./review.js";
import { boonNote, rollPanel } from "./rolls.js";
import { openRulings, openSettings } from "./rulings.js";
import { screenButton } from "./screen.js";
import { themeButton } from "./theme.js";

/** @import { Branch } from "./aiming.js" */

const ADVICE_PAUSE_MS = 120;
const COMPILER_POLL_MS = 2000;

export class BattlePage {
  /** @type {Server.BattleState | undefined} */
  #state;
  /** @type {Problem[]} */
  problems = [];
  /** @type {Set<string>} */
  opened = new Set();
  /** @type {Record<string, Server.Boon>} By ship. */
  boons = {};
  /** @type {Branch[]} What has been chosen of the order that is being given. */
  steps = [];
  /** @type {Square | null} The square whose area is shown. */
  pointed = null;
  isCompiling = false;
  /** @type {string | null | undefined} The ship whose range is shown. */
  inspected = null;
  /** @type {Sights | null} */
  sights = null;
  /** @type {Pending | null} */
  pending = null;
  /** What has been typed of the pending roll. */
  typing = "";
  /** @type {Promise<Server.Proposed | Refusal | undefined> | null} */
  asked = null;
  /** @type {Server.Proposed | Refusal | null} */
  proposal = null;
  /** @type {Server.Advised | Refusal | null} */
  advice = null;
  /** @type {{ ship?: string, by?: string }} Who does the downtime tasks. */
  worker = {};
  top = h("header");
  order = h("div");
  cards = h("aside", { class: "cards", "aria-label": "Ships" });

  /** @param {HTMLElement} root @param {string} id */
  constructor(root, id) {
    this.root = root;
    this.id = id;
    this.map = new BattleMap({
      onPick: (square, ship) => this.pick(square, ship),
      onPoint: (square) => this.point(square),
    });
    this.screen = screenButton(id);
    this.log = h("section", { class: "log", "aria-label": "Log", tabindex: 0 });
    this.panel = h("section", { class: "panel", "aria-label": "Orders" });
  }

  get state() {
    return required(this.#state);
  }

  async load() {
    const state = await get("battles/{battle_id}", { battle_id: this.id });
    redraw(
      this.root,
      this.top,
      h(
        "main",
        { class: "battle" },
        h("div", { class: "field" }, this.order, this.map.element),
        this.log,
        this.panel,
        this.cards,
      ),
    );
    this.root.classList.add("playing");
    const { revision, pending, typing = "", boons = {} } = JSON.parse(localStorage.getItem(this.#keptAs) ?? "{}");
    this.boons = boons;
    if (pending && revision === state.revision) [this.pending, this.typing] = [pending, typing];
    this.take(state);
    if (state.opening_due && !this.pending) await this.send("opening");
    this.#awaitCompiler();
  }

  get #keptAs() {
    return `vehenv battle ${this.id}`;
  }

  /** An order is only the server's once it has all its dice, so until then the browser keeps them. */
  #keep() {
    const { pending, typing, boons } = this;
    if (pending || Object.keys(boons).length)
      localStorage.setItem(this.#keptAs, JSON.stringify({ revision: this.state.revision, pending, typing, boons }));
    else localStorage.removeItem(this.#keptAs);
  }

  /** @param {string} typed */
  type(typed) {
    this.typing = typed;
    this.#keep();
  }

  async #awaitCompiler() {
    while (
      this.root.isConnected &&
      (await get("battles/{battle_id}/compiling", { battle_id: this.id }).catch(() => false))
    ) {
      if (!this.isCompiling) {
        this.isCompiling = true;
        this.draw();
      }
      await new Promise((done) => setTimeout(done, COMPILER_POLL_MS));
    }
    if (!this.isCompiling || !this.root.isConnected) return;
    this.isCompiling = false;
    if (this.asked) this.askForAdvice();
    this.draw();
  }

  /** The orders that are left to choose among. */
  get options() {
    return this.steps.at(-1)?.options;
  }

  /** The order that a click on any square would give. */
  get areaOrder() {
    const [first, ...others] = this.options ?? [];
    const isOneWeapon = first?.group.area && others.every((each) => each.group === first.group);
    return isOneWeapon ? { ...first.choice.order, ship: null } : null;
  }

  /** @param {string | null} name */
  ship = (name) => required(this.state.ships.find((ship) => ship.name === name));

  /** @param {Server.BattleState} state */
  take(state) {
    const isNew = state.revision !== this.#state?.revision;
    this.#state = state;
    this.steps = [];
    if (!this.pending) this.sights = null;
    if (isNew) [this.proposal, this.advice, this.asked] = [null, null, null];
    if (isNew && state.deciding && this.ship(state.deciding).side === "enemies" && !this.pending) this.askForAdvice();
    // Enter must accept the next proposal, and not press again a button that Tab had reached.
    const held = document.activeElement;
    if (isNew && held instanceof HTMLElement && this.root.contains(held)) held.blur();
    if (isNew) this.inspected = null;
    this.draw();
    if (isNew) this.panel.scrollTop = 0;
  }

  /** The proposal comes first and the odds later. Neither holds up an order. */
  askForAdvice() {
    const { revision } = this.state;
    const parameters = { battle_id: this.id, revision };
    /**
     * @template Answer
     * @param {Promise<Answer>} asking
     * @param {(answer: Answer | Refusal) => void} keep
     */
    const receive = async (asking, keep) => {
      const answer = await asking.catch((error) => ({ problems: problemsOf(error) }));
      if (this.state.revision !== revision || !this.root.isConnected) return;
      keep(answer);
      if (!this.pending) {
        this.drawPanel();
        this.drawMap();
      }
      return answer;
    };
    const askForOdds = () => receive(get("battles/{battle_id}/advice", parameters), (advice) => (this.advice = advice));
    this.asked = receive(get("battles/{battle_id}/proposal", parameters), (proposal) => (this.proposal = proposal));
    this.asked.then((proposal) => {
      if (proposal && "order" in proposal && !this.isCompiling)
        setTimeout(() => this.state.revision === revision && askForOdds(), ADVICE_PAUSE_MS);
    });
  }

  /**
   * Ask for a change. If it needs a typed die, it is kept as `pending`. Returns the problems, if it is refused.
   * @template {ChangeRoute} Route
   * @param {Route} route
   * @param {Change<Route>} body
   * @returns {Promise<Problem[]>}
   */
  async send(route, body = {}) {
    // A second press of a key is dropped, but a setting waits its turn.
    while (route === "seating" && this.root.ariaBusy === "true") await new Promise((done) => setTimeout(done, 20));
    if (this.root.ariaBusy === "true") return [{ text: "The last change is still being made." }];
    this.root.ariaBusy = "true";
    const isOrder = route === "orders" || route === "turn",
      boons = isOrder ? Object.values(this.boons) : [];
    /** @type {Change<"orders">} */
    const sent = body;
    /** @type {ChangeRoute} */
    const ending = route;
    let outcome;
    try {
      outcome = await post(
        `battles/{battle_id}/${ending}`,
        { revision: this.state.revision, ...body, ...(isOrder && { boons }) },
        { battle_id: this.id },
      );
    } catch (error) {
      this.problems = problemsOf(error);
      if (error instanceof Refused && error.status === 409) {
        this.pending = null;
        this.take(await get("battles/{battle_id}", { battle_id: this.id }));
      } else this.drawPanel();
      return this.problems;
    } finally {
      this.root.ariaBusy = "false";
    }
    const { state, roll } = outcome;
    // A whole turn may have gone on to another order, whose dice start afresh.
    const isSameOrder = state.revision === this.state.revision;
    const waiting = outcome.boons.map(({ ship }) => ship),
      granted = boons.filter(({ ship }) => !waiting.includes(ship));
    for (const { ship } of granted) delete this.boons[required(ship)];
    const favoured = isOrder ? { favours: roll?.favours } : {};
    this.problems = [];
    if (!roll) this.typing = "";
    this.pending = roll && {
      route,
      body: { ...(isSameOrder && sent), ...favoured },
      roll,
      boons: roll.favours.length ? [...granted, ...((isSameOrder && this.pending?.boons) || [])] : [],
    };
    this.take(state);
    return [];
  }

  cancel() {
    for (const boon of this.pending?.boons ?? []) this.boons[required(boon.ship)] = boon;
    [this.pending, this.sights, this.problems, this.typing] = [null, null, [], ""];
    if (!this.asked && this.ship(this.state.deciding ?? this.state.ships[0].name).side === "enemies")
      this.askForAdvice();
    this.draw();
  }

  /** @param {Order} order */
  give = (order) => (order.verb === "surrender" ? confirmSurrender(this, order) : this.send("orders", { order }));

  /** @param {string} member */
  async chooseMember(member) {
    try {
      this.take(await get("battles/{battle_id}", { battle_id: this.id, member }));
    } catch (error) {
      this.problems = problemsOf(error);
      this.drawPanel();
    }
  }

  /** Take one answer. Once one order is left, and any area of it has been shown, it is given. @param {Branch} branch */
  narrow(branch) {
    const { options } = branch,
      wasShown = this.options && nextQuestion(this.options).key !== "weapon";
    this.sights = sightsOf(options);
    if (isSettled(options) || (options.length === 1 && wasShown)) return this.give(options[0].choice.order);
    this.steps.push(branch);
    this.drawOrders();
  }

  widen() {
    this.steps.pop();
    this.sights = this.options ? sightsOf(this.options) : null;
    this.drawOrders();
  }

  drawOrders() {
    this.pointed = null;
    this.drawPanel();
    this.drawMap();
  }

  /** @param {Sights | null} sights */
  aim(sights) {
    if (this.pending) return;
    this.sights = sights;
    this.drawMap();
  }

  /** Show where an area would fall from a square. @param {Square} square */
  async point(square) {
    const { areaOrder, options } = this;
    if (!areaOrder || !options || this.pending || String(square) === String(this.pointed)) return;
    this.pointed = square;
    const body = { revision: this.state.revision, order: { ...areaOrder, square } };
    const footprint = await post("battles/{battle_id}/footprint", body, { battle_id: this.id }).catch(() => null);
    if (this.pointed === square && this.options === options) this.aim({ ...sightsOf(options), footprint });
  }

  /** The ships that the order can be aimed at now. */
  get targets() {
    const question = this.options && nextQuestion(this.options);
    return question?.key === "ship" ? question.branches : [];
  }

  /** A click on a ship never moves another. @param {Square} square @param {string} [name] */
  pick(square, name) {
    if (this.pending) return;
    const target = this.targets.find(({ label }) => label === name);
    if (target) return this.narrow(target);
    // A finger cannot hover, so its first tap shows the area.
    if (this.areaOrder)
      return String(square) === String(this.pointed) ? this.give({ ...this.areaOrder, square }) : this.point(square);
    if (!name && !this.options && this.canReach(square)) return this.give({ verb: "move", square });
    this.inspect(name);
  }

  /** @param {Square} square */
  canReach = (square) => this.state.reachable.some((each) => String(each) === String(square));

  /** @param {string} [name] */
  inspect(name) {
    this.inspected = name === this.inspected ? null : name;
    this.drawCards();
    this.drawMap();
  }

  #hint() {
    const { state } = this;
    if (this.areaOrder) return "Click a ship or any square";
    if (this.targets.length) return "Click a target, or press its letter";
    return !this.options && state.reachable.length ? `Click a dot to move (${state.movement_left} left)` : null;
  }

  drawMap() {
    const { state, sights, options } = this;
    const shown = (!sights && this.inspected) || state.deciding;
    const ship = state.ships.find((each) => each.name === shown);
    const longest = ship?.weapons.toSorted((one, other) => (other.range?.[0] ?? 0) - (one.range?.[0] ?? 0))[0];
    const weapon = sights?.range || sights?.footprint ? sights : longest;
    const proposal = this.proposal && "order" in this.proposal && !options ? this.proposal : null;
    const canJoin = ship && this.inspected && !options && !this.pending && this.canReach(ship.at);
    this.map.draw({
      ...state,
      reachable: options || this.pending ? [] : state.reachable,
      targets: this.targets.map(({ label }) => label),
      ranged: ship && weapon?.range ? { at: ship.at, range: weapon.range, name: `${ship.name}, ${weapon.name}` } : null,
      footprint: sights ? sights.footprint : proposal?.footprint,
      goal: proposal?.order.verb === "move" ? proposal.order.square : undefined,
      hint: this.#hint(),
      offer: canJoin && button("Move onto its square", () => this.give({ verb: "move", square: ship.at })),
    });
  }

  drawPanel() {
    const { state } = this;
    const problems = problemList(this.problems);
    this.#keep();
    if (this.pending) return rollPanel(this, problems);
    const recap =
      state.recap &&
      h(
        "section",
        { class: "recap", "aria-label": "To read aloud" },
        h("small", {}, `${state.recap.ship}'s turn, to read aloud`),
        h("p", {}, state.recap.text),
      );
    if (state.winner)
      return redraw(
        this.panel,
        recap,
        h("h2", {}, verdict(state.winner)),
        h("p", { class: "ending" }, state.ending),
        problems,
        h("a", { href: `#review/${state.id}`, class: "button primary" }, "Step through it, with the odds"),
        exports(this.id),
        downtimePanel(this),
      );
    const heading = state.prompt ? `${state.deciding} can react` : `${state.deciding}'s turn`;
    redraw(
      this.panel,
      !this.options && recap,
      h("h2", {}, heading),
      state.prompt &&
        h("p", { class: "prompt", role: "status" }, state.prompt.text, " ", h("small", {}, state.prompt.rule)),
      problems,
      !this.options && this.asked && advicePanel(this),
      ordersPanel(this),
    );
  }

  draw() {
    const { state } = this;
    const idle = !this.pending;
    redraw(
      this.top,
      h("a", { href: "#" }, "← Library"),
      h("h1", {}, state.name),
      h("b", { class: "round" }, `Round ${state.round}`),
      this.isCompiling &&
        h("small", { role: "status", class: "compiling" }, "Odds and prep are on their way: a minute or two, once."),
      h(
        "nav",
        {},
        button("Undo", () => this.send("undo", { steps: state.undo_steps }), {
          key: "u",
          id: "undo",
          disabled: !idle || !state.steps,
        }),
        button("Redo", () => this.send("redo", { steps: state.redo_steps }), {
          key: "r",
          id: "redo",
          disabled: !idle || !state.redoable,
        }),
        button("Overrule", () => openRulings(this), { key: "o", id: "overrule", disabled: !idle || !!state.winner }),
        button("Table", () => openSettings(this), { key: "s", id: "settings", disabled: !idle }),
        this.screen,
        themeButton(),
      ),
    );
    redraw(this.order, aimList(state), turnOrder(state, state.ships));
    drawLog(this.log, state.log);
    this.drawCards();
    this.drawPanel();
    this.drawMap();
  }

  drawCards() {
    const { state, opened, inspected } = this;
    /** @param {Ship} ship */
    const crew = ({ name, side, creature }) =>
      side === "enemies" &&
      labelled(
        creature ? "played by" : "crewed by",
        select(state.agents, state.crews[name], (agent) => this.send("seating", { crews: { [name]: agent } }), {
          "data-id": `crew ${name}`,
          disabled: !!this.pending,
        }),
        { class: "inline" },
      );
    redraw(
      this.cards,
      roster(state, state.ships, {
        opened,
        inspected,
        inspect: (name) => this.inspect(name),
        extra: (ship) => [boonNote(this.boons[ship.name]), crew(ship)],
      }),
    );
  }
}
