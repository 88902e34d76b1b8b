// The players' view. The server decides what is in it.

import { aimList } from "./aims.js";
import { get, problemsOf, Refused } from "./api.js";
import { drawLog, roster, turnOrder, verdict } from "./cards.js";
import { h, problemList, redraw } from "./dom.js";
import { BattleMap } from "./map.js";
import { themeButton } from "./theme.js";

const POLL_MS = 600;
const map = new BattleMap(),
  opened = new Set();
const top = h("header"),
  order = h("div"),
  cards = h("aside", { class: "cards" });
const log = h("section", { class: "log", "aria-label": "Log", tabindex: 0 });
const board = h(
  "main",
  { class: "battle watching", hidden: true },
  h("div", { class: "field" }, order, map.element),
  log,
  cards,
);
document.body.append(top, board);
/** @type {string | null} */
let inspected = null;

/** @param {Server.PlayersState | null} state */
function draw(state) {
  board.hidden = !state;
  if (!state) return redraw(top, h("h1", {}, "Waiting for the GM to show a battle"));
  const ships = [...state.ships, ...state.enemies];
  const news = state.winner ? [verdict(state.winner), " ", state.ending] : state.prompt;
  redraw(
    top,
    h("h1", {}, state.name),
    h("b", { class: "round" }, `Round ${state.round}`),
    h("span", { role: "status" }, news),
    h("nav", {}, themeButton()),
  );
  redraw(order, aimList(state, { players: "You" }), turnOrder(state, ships));
  map.draw({ ...state, ships });
  /** @param {string} name */
  const inspect = (name) => {
    inspected = name === inspected ? null : name;
    draw(state);
  };
  redraw(cards, roster(state, ships, { opened, inspected, inspect }));
  drawLog(log, state.log);
}

for (let last; ; await new Promise((resolve) => setTimeout(resolve, POLL_MS))) {
  try {
    const state = await get("watch");
    if (JSON.stringify(state) !== last) draw(state);
    last = JSON.stringify(state);
  } catch (error) {
    redraw(
      top,
      problemList(
        error instanceof Refused && error.status === 0 ? [{ text: "Waiting for the GM's table." }] : problemsOf(error),
      ),
    );
    last = null;
  }
}
