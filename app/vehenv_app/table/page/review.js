// Stepping through a battle beside its odds.

import { exports } from "./aftermath.js";
import { aimList } from "./aims.js";
import { get, problemsOf } from "./api.js";
import { drawLog, roster, turnOrder } from "./cards.js";
import { button, h, problemList, rate, redraw, svg } from "./dom.js";
import { BattleMap } from "./map.js";
import { reviewButton } from "./prep.js";

export { exports };

const CHART = { width: 360, height: 220, left: 38, right: 10, top: 10, bottom: 34 };

/** @param {Server.Point[]} points @param {number} step @param {number} last @param {(step: number) => unknown} go */
function chart(points, step, last, go) {
  const { width, height, left, right, top, bottom } = CHART;
  /** @param {number} at */
  const x = (at) => left + ((width - left - right) * at) / Math.max(last, 1);
  /** @param {number} share */
  const y = (share) => top + (height - top - bottom) * (1 - share);
  /** @param {Server.Point[]} each @param {keyof Server.Rate} key */
  const line = (each, key) => each.map((point) => `${x(point.step)},${y(point.odds.players[key])}`).join(" ");
  const rounds = points.filter((point, index) => point.round !== points[index - 1]?.round);
  /** @param {On<SVGSVGElement, MouseEvent>} event */
  const onclick = (event) =>
    go(
      Math.round((((event.offsetX / event.currentTarget.clientWidth) * width - left) / (width - left - right)) * last),
    );
  return svg(
    "svg",
    {
      viewBox: `0 0 ${width} ${height}`,
      class: "chart",
      role: "img",
      "aria-label": "The players' chance of winning, turn by turn",
      onclick,
    },
    [0, 0.25, 0.5, 0.75, 1].map((share) => [
      svg("line", { x1: left, x2: width - right, y1: y(share), y2: y(share), class: "rule" }),
      svg("text", { x: left - 5, y: y(share) + 4, "text-anchor": "end" }, `${share * 100}%`),
    ]),
    rounds
      .filter((_, index) => index % Math.ceil(rounds.length / 10) === 0)
      .map((point) => svg("text", { x: x(point.step), y: height - bottom + 15, "text-anchor": "middle" }, point.round)),
    svg("text", { x: (left + width) / 2, y: height - 3, "text-anchor": "middle" }, "round"),
    svg("polygon", { points: `${line(points, "high")} ${line(points.toReversed(), "low")}`, class: "band" }),
    svg("polyline", { points: line(points, "value"), class: "odds" }),
    svg("line", { x1: x(step), x2: x(step), y1: top, y2: height - bottom, class: "now" }),
  );
}

/** @param {HTMLElement} root @param {string} id */
export async function showReview(root, id) {
  const { steps: last, name } = await get("battles/{battle_id}", { battle_id: id });
  const map = new BattleMap(),
    opened = new Set();
  const order = h("div"),
    cards = h("aside", { class: "cards" }),
    odds = h("div"),
    where = h("b"),
    news = h("div");
  const log = h("section", { class: "log", "aria-label": "Log", tabindex: 0 });
  /** @type {HTMLInputElement} */
  const slider = h("input", {
    type: "range",
    max: last,
    value: 0,
    "aria-label": "Step",
    oninput: () => go(slider.valueAsNumber),
  });
  let step = 0;
  /** @type {Server.Point[] | undefined} */
  let points;

  function drawOdds() {
    if (!points) return redraw(odds, h("p", { class: "pending" }, "Working out the odds…"));
    const { players, assumes } = (points.findLast((point) => point.step <= step) ?? points[0]).odds;
    redraw(
      odds,
      h("h3", {}, `The players' chance of winning: ${rate(players)}`),
      chart(points, step, last, go),
      h(
        "p",
        {},
        h("small", {}, `As each turn starts, with its 95% margin. Odds assume that ${assumes?.replaceAll("`", "")}.`),
      ),
    );
  }

  /** @param {number} wanted */
  async function go(wanted) {
    const mine = Math.max(0, Math.min(wanted, last));
    step = mine;
    slider.valueAsNumber = mine;
    const moment = await get("battles/{battle_id}/steps/{step}", { battle_id: id, step }).catch((error) =>
      redraw(news, problemList(problemsOf(error))),
    );
    if (!moment || mine !== step) return;
    redraw(where, `Round ${moment.round}, step ${step} of ${last}`);
    redraw(order, aimList(moment), turnOrder(moment, moment.ships));
    map.draw(moment);
    /** @param {string} [inspected] */
    const inspect = (inspected) => redraw(cards, roster(moment, moment.ships, { opened, inspected, inspect }));
    inspect();
    drawLog(log, moment.log);
    drawOdds();
  }

  const controls = h(
    "div",
    { class: "row" },
    button("Back", () => go(step - 1), { key: "," }),
    slider,
    button("On", () => go(step + 1), { key: "." }),
  );
  redraw(
    root,
    h("header", {}, h("a", { href: `#battle/${id}` }, "← The battle"), h("h1", {}, name), where),
    h(
      "main",
      { class: "battle" },
      h("div", { class: "field" }, order, map.element),
      log,
      h("section", { class: "panel" }, controls, news, odds, h("div", { class: "row" }, reviewButton(id)), exports(id)),
      cards,
    ),
  );
  await go(0);
  points = await get("battles/{battle_id}/odds-by-turn", { battle_id: id });
  drawOdds();
}
