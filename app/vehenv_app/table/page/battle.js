// The GM's page for one battle: its state, and every change to it.

import { advicePanel } from "./advice.js";
import { aimList } from "./aims.js";
import { get, post, problemsOf, Refused } from "./api.js";
import { card, drawLog, fromActive, turnOrder, verdict } from "./cards.js";
import { button, focusOn, h, labelled, problemList, redraw, select } from "./dom.js";
import { downtimePanel } from "./downtime.js";
import { BattleMap } from "./map.js";
import { confirmSurrender, needsNoTarget, ordersPanel, sightsOf } from "./orders.js";
import { required } from "./required.js";
import { exports } from "./review.js";
import { rollPanel } from "./rolls.js";
import { openRulings, openSettings } from "./rulings.js";

const ADVICE_PAUSE_MS = 120;

export class BattlePage {
  /** @type {Server.BattleState | undefined} */
  #state;
  /** @type {Problem[]} */
  problems = [];
  /** @type {Set<string>} */
  opened = new Set();
  /** @type {Favour} */
  favour = {};
  /** @type {Server.Group | null} The orders among which a target is being chosen. */
  group = null;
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
    this.map = new BattleMap({ onPick: (square, ship) => this.pick(square, ship) });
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
    this.take(state);
  }

  /** @param {string | null} name */
  ship = (name) => required(this.state.ships.find((ship) => ship.name === name));

  /** @param {Server.BattleState} state */
  take(state) {
    const isNew = state.revision !== this.#state?.revision;
    this.#state = state;
    this.group = null;
    if (!this.pending) this.sights = null;
    if (isNew) [this.proposal, this.advice, this.asked] = [null, null, null];
    if (isNew && state.deciding && this.ship(state.deciding).side === "enemies" && !this.pending) this.askForAdvice();
    const wasOrdering = document.activeElement === document.body || this.panel.contains(document.activeElement);
    this.draw();
    // Enter must accept the next proposal, not press the last button again.
    if (isNew && wasOrdering && !this.pending) focusOn(this.panel, "accept");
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
      if (proposal && "order" in proposal)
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
  async send(route, body = {}, wholeTurn = route === "turn") {
    if (this.root.ariaBusy === "true") return [];
    this.root.ariaBusy = "true";
    /** @type {Change<"orders">} */
    const sent = body;
    /** @type {ChangeRoute} */
    const ending = route;
    let outcome;
    try {
      outcome = await post(
        `battles/{battle_id}/${ending}`,
        { revision: this.state.revision, ...body },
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
    const { state, roll } = outcome,
      before = this.state;
    this.problems = [];
    this.typing = "";
    this.pending = roll?.order
      ? { route: "orders", body: { order: roll.order }, roll, wholeTurn }
      : roll && { route, body: sent, roll, wholeTurn };
    if (route === "orders" && !roll && state.rolled) this.favour = {};
    this.take(state);
    const goesOn =
      state.deciding &&
      state.deciding === before.deciding &&
      state.round === before.round &&
      sent.order?.verb !== "end_turn";
    if (wholeTurn && route !== "turn" && !roll && goesOn) await this.send("turn");
    return [];
  }

  /** @param {Order} order */
  give(order) {
    if (order.verb === "surrender") return confirmSurrender(this, order);
    const favour = /** @type {Server.Favour} */ (this.favour);
    const favours = favour.bonus || favour.edge ? [favour] : [];
    return this.send("orders", { order, favours });
  }

  /** @param {string} member */
  async chooseMember(member) {
    try {
      this.take(await get("battles/{battle_id}", { battle_id: this.id, member }));
    } catch (error) {
      this.problems = problemsOf(error);
      this.drawPanel();
    }
  }

  /** @param {Server.Group | null} group */
  chooseGroup(group) {
    this.sights = group && sightsOf(group);
    if (group && needsNoTarget(group)) return this.give(group.choices[0].order);
    this.group = group;
    this.drawPanel();
    this.drawMap();
  }

  /** @param {Sights | null} sights */
  aim(sights) {
    if (this.pending) return;
    this.sights = sights;
    this.drawMap();
  }

  /** The footprint stays on the map while its dice are typed. @param {Server.Group} group @param {Server.Choice} choice */
  choose(group, choice) {
    this.sights = sightsOf(group, choice);
    return this.give(choice.order);
  }

  /** @param {Square} square @param {string} [name] */
  pick(square, name) {
    if (this.pending) return;
    const aimed = this.group?.choices.filter((choice) => choice.order.ship === name) ?? [];
    if (this.group && name && aimed.length === 1) return this.choose(this.group, aimed[0]);
    if (this.group?.area) return this.give({ ...this.group.choices[0].order, ship: null, square });
    if (!this.group && this.state.reachable.some((each) => String(each) === String(square)))
      return this.give({ verb: "move", square });
    this.inspected = name === this.inspected ? null : name;
    this.drawMap();
  }

  drawMap() {
    const { state, group, sights } = this;
    const shown = (!sights && this.inspected) || state.deciding;
    const ship = state.ships.find((each) => each.name === shown);
    const longest = ship?.weapons.toSorted((one, other) => (other.range?.[0] ?? 0) - (one.range?.[0] ?? 0))[0];
    const weapon = sights?.range || sights?.footprint ? sights : longest;
    const hint = group
      ? group.area
        ? "Click a ship or any square"
        : null
      : state.reachable.length
        ? `Click a dot to move (${state.movement_left} left)`
        : null;
    const proposal = this.proposal && "order" in this.proposal ? this.proposal : null;
    const footprint = sights ? sights.footprint : proposal?.footprint;
    const ranged =
      ship && weapon?.range ? { at: ship.at, range: weapon.range, name: `${ship.name}, ${weapon.name}` } : null;
    this.map.draw({
      ...state,
      reachable: group ? [] : state.reachable,
      ranged,
      footprint,
      goal: proposal?.order.square,
      hint,
    });
  }

  drawPanel() {
    const { state } = this;
    const problems = problemList(this.problems);
    if (this.pending) return rollPanel(this, problems);
    if (state.winner)
      return redraw(
        this.panel,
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
      h("h2", {}, heading),
      state.prompt &&
        h("p", { class: "prompt", role: "status" }, state.prompt.text, " ", h("small", {}, state.prompt.rule)),
      problems,
      this.asked && advicePanel(this),
      ordersPanel(this),
    );
  }

  draw() {
    const { state } = this;
    const idle = !this.pending;
    redraw(
      this.top,
      h("a", { href: "#" }, "← Start"),
      h("h1", {}, state.name),
      h("b", {}, `Round ${state.round}`),
      h(
        "nav",
        {},
        button("Undo", () => this.send("undo"), { key: "u", id: "undo", disabled: !idle || !state.steps }),
        button("Redo", () => this.send("redo"), { key: "r", id: "redo", disabled: !idle || !state.redoable }),
        button("Overrule", () => openRulings(this), { key: "o", id: "overrule", disabled: !idle || !!state.winner }),
        button("Table", () => openSettings(this), { key: "s", id: "settings", disabled: !idle }),
      ),
    );
    redraw(this.order, aimList(state), turnOrder(state, state.ships));
    /** @param {Ship} ship */
    const crew = ({ name, side, creature }) =>
      side === "enemies" &&
      labelled(
        creature ? "played by" : "crewed by",
        select(state.agents, state.crews[name], (agent) => this.send("seating", { crews: { [name]: agent } }), {
          "data-id": `crew ${name}`,
          disabled: !idle,
        }),
        { class: "inline" },
      );
    redraw(
      this.cards,
      fromActive(state, state.ships).map((ship) =>
        card(ship, { active: state.active, opened: this.opened, extra: crew(ship) }),
      ),
    );
    drawLog(this.log, state.log);
    this.drawPanel();
    this.drawMap();
  }
}
