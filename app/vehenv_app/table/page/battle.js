// The GM's page for one battle: its state, and every change to it.

import { advicePanel } from "./advice.js";
import { get, post, problemsOf } from "./api.js";
import { card, drawLog, fromActive, turnOrder, verdict } from "./cards.js";
import { button, h, labelled, problemList, redraw, select } from "./dom.js";
import { BattleMap } from "./map.js";
import { ordersPanel } from "./orders.js";
import { exports } from "./review.js";
import { rollPanel } from "./rolls.js";
import { openRulings, openSettings } from "./rulings.js";

const ADVICE_PAUSE_MS = 120;

export class BattlePage {
  constructor(root, id) {
    Object.assign(this, { root, path: `battles/${id}`, problems: [], opened: new Set(), favour: {} });
    this.map = new BattleMap({ onPick: (square, ship) => this.pick(square, ship) });
    [this.top, this.order, this.cards] = [h("header"), h("div"), h("aside", { class: "cards", "aria-label": "Ships" })];
    this.log = h("section", { class: "log", "aria-label": "Log", tabindex: 0 });
    this.panel = h("section", { class: "panel", "aria-label": "Orders" });
  }

  async load() {
    const state = await get(this.path);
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

  ship = (name) => this.state.ships.find((ship) => ship.name === name);

  take(state) {
    const isNew = state.revision !== this.state?.revision;
    Object.assign(this, { state, group: null });
    if (isNew) Object.assign(this, { proposal: null, advice: null, asked: null });
    if (isNew && state.deciding && this.ship(state.deciding).side === "enemies" && !this.pending) this.askForAdvice();
    const wasOrdering = document.activeElement === document.body || this.panel.contains(document.activeElement);
    this.draw();
    // Enter must accept the next proposal, not press the last button again.
    if (isNew && wasOrdering && !this.pending)
      this.panel.querySelector("[data-id=accept]")?.focus({ preventScroll: true });
    if (isNew) this.panel.scrollTop = 0;
  }

  /** The proposal comes first and the odds later. Neither holds up an order. */
  askForAdvice() {
    const { revision } = this.state;
    const fetchInto = async (key) => {
      const answer = await get(`${this.path}/${key}`, { revision }).catch((error) => ({ problems: problemsOf(error) }));
      if (this.state.revision !== revision || !this.root.isConnected) return;
      this[key] = answer;
      if (!this.pending) this.drawPanel(), this.drawMap();
      return answer;
    };
    this.asked = fetchInto("proposal");
    this.asked.then(
      (proposal) =>
        proposal?.order && setTimeout(() => this.state.revision === revision && fetchInto("advice"), ADVICE_PAUSE_MS),
    );
  }

  /** Ask for a change. If it needs a typed die, it is kept as `pending`. Returns the problems, if it is refused. */
  async send(route, body = {}, wholeTurn = route === "turn") {
    if (this.root.ariaBusy === "true") return [];
    this.root.ariaBusy = "true";
    let outcome;
    try {
      outcome = await post(`${this.path}/${route}`, { revision: this.state.revision, ...body });
    } catch (error) {
      this.problems = problemsOf(error);
      if (error.status === 409) (this.pending = null), this.take(await get(this.path));
      else this.drawPanel();
      return this.problems;
    } finally {
      this.root.ariaBusy = "false";
    }
    const { state, roll } = outcome,
      before = this.state;
    const request = roll?.order ? { route: "orders", body: { order: roll.order } } : { route, body };
    Object.assign(this, { problems: [], typing: "", pending: roll && { ...request, roll, wholeTurn } });
    if (route === "orders" && !roll && state.rolled) this.favour = {};
    this.take(state);
    const goesOn =
      state.deciding &&
      state.deciding === before.deciding &&
      state.round === before.round &&
      body.order?.verb !== "end_turn";
    if (wholeTurn && route !== "turn" && !roll && goesOn) await this.send("turn");
    return [];
  }

  give(order) {
    const favours = this.favour.bonus || this.favour.edge ? [this.favour] : [];
    return this.send("orders", { order, favours });
  }

  async chooseMember(member) {
    try {
      this.take(await get(this.path, { member }));
    } catch (error) {
      this.problems = problemsOf(error);
      this.drawPanel();
    }
  }

  chooseGroup(group) {
    if (group?.choices.length === 1 && !group.area) return this.give(group.choices[0].order);
    this.group = group;
    this.drawPanel();
    this.drawMap();
  }

  pick(square, name) {
    if (this.pending) return;
    const aimed = this.group?.choices.filter((choice) => choice.order.ship === name) ?? [];
    if (name && aimed.length === 1) return this.give(aimed[0].order);
    if (this.group?.area) return this.give({ ...this.group.choices[0].order, ship: null, square });
    if (!this.group && this.state.reachable.some((each) => String(each) === String(square)))
      return this.give({ verb: "move", square });
    this.inspected = name === this.inspected ? null : name;
    this.drawMap();
  }

  drawMap() {
    const { state, group } = this;
    const ship = this.ship((!group && this.inspected) || state.deciding);
    const longest = ship?.weapons.toSorted((one, other) => other.range[0] - one.range[0])[0];
    const weapon = group?.weapon == null ? longest : ship.weapons[group.weapon];
    const hint = group
      ? group.area
        ? "Click a ship or any square"
        : null
      : state.reachable.length
        ? `Click a dot to move (${state.movement_left} left)`
        : null;
    const ranged = weapon && { at: ship.at, range: weapon.range, name: `${ship.name}, ${weapon.name}` };
    this.map.draw({
      ...state,
      reachable: group ? [] : state.reachable,
      ranged,
      goal: this.proposal?.order?.square,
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
        problems,
        h("a", { href: `#review/${state.id}`, class: "button primary" }, "Step through it, with the odds"),
        exports(this.path),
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
        "span",
        { class: "aims" },
        Object.entries(state.objectives)
          .filter(([, aim]) => !aim.startsWith("destroy"))
          .map(([side, aim]) => `The ${side} must ${aim}.`)
          .join(" "),
      ),
      h(
        "nav",
        {},
        button("Undo", () => this.send("undo"), { key: "u", id: "undo", disabled: !idle || !state.steps }),
        button("Redo", () => this.send("redo"), { key: "r", id: "redo", disabled: !idle || !state.redoable }),
        button("Overrule", () => openRulings(this), { key: "o", id: "overrule", disabled: !idle || !!state.winner }),
        button("Table", () => openSettings(this), { key: "s", id: "settings", disabled: !idle }),
      ),
    );
    redraw(this.order, turnOrder(state, state.ships));
    const crew = ({ name, side }) =>
      side === "enemies" &&
      labelled(
        "crewed by",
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
