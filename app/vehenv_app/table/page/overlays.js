// What the map draws over the ground for the moment: ranges, areas, goals, and the latest moves and shots.

import { svg } from "./dom.js";
import { cells, outline } from "./ground.js";

const SHOT_GAP_MS = 250;

/** @param {Square} square */
const middle = (square) => square.map((each) => each + 0.5);

/** @param {Square} square @param {number} reach @param {Properties} [more] */
const around = ([x, y], reach, more) =>
  svg("rect", { x: x - reach, y: y - reach, width: 2 * reach + 1, height: 2 * reach + 1, ...more });

/** @param {Ranged} ranged */
const rings = ({ at, range }) =>
  [...new Set(range)].map((reach, index) => around(at, reach, { class: index ? "range long" : "range" }));

/** An area, and a ring round each ship that it catches. @param {Server.Footprint} footprint @param {Ship[]} ships */
function blast({ squares, caught, allies }, ships) {
  /** @param {Ship} ship */
  const ring = ({ name, at }) =>
    svg("circle", { cx: at[0] + 0.5, cy: at[1] + 0.5, r: 0.7, class: allies.includes(name) && "ally" });
  return svg(
    "g",
    { class: "footprint" },
    svg("path", { d: cells(squares), class: "area" }),
    svg("path", { d: outline(squares) }),
    ships.filter((ship) => caught.includes(ship.name)).map(ring),
  );
}

/** The squares that count as reaching an objective's own. @param {Server.Aim} aim */
const zone = ({ square, within, side, text }) =>
  square &&
  svg(
    "g",
    { class: `zone ${side}` },
    svg("title", {}, `The ${side}: ${text}`),
    around(square, within),
    svg("path", { d: `M${square[0] + 0.5} ${square[1] + 0.1}l0.4 0.4l-0.4 0.4l-0.4 -0.4z` }),
  );

/** @param {Scene} scene @param {Square} origin */
export const overlays = ({ ships, reachable = [], ranged, footprint, goal, aims = [] }, origin) => [
  svg("path", { d: reachable.map((square) => `M${middle(square)}h0`).join(""), class: "reachable" }),
  ranged && rings(ranged),
  aims.map(zone),
  footprint && blast(footprint, ships),
  goal && svg("path", { d: `M${middle(origin)}L${middle(goal)}${cells([goal])}`, class: "goal" }),
];

/** A stroke is drawn once, as it happens, and then stays until a later turn has its own. */
export class Strokes {
  element = svg("g", { class: "strokes" });
  /** @type {Map<string, SVGGElement>} */
  #drawn = new Map();

  /** @param {Server.Stroke[]} strokes @param {Ship[]} ships */
  draw(strokes, ships) {
    const before = this.#drawn;
    let fresh = 0;
    this.#drawn = new Map();
    for (const [index, stroke] of strokes.entries()) {
      const key = JSON.stringify([index, stroke]);
      const alike = strokes
        .slice(0, index)
        .filter((each) => String([each.start, each.end]) === String([stroke.start, stroke.end]));
      const element = before.get(key) ?? this.#made(stroke, ships, alike.length, fresh++);
      before.delete(key);
      this.#drawn.set(key, element);
    }
    for (const old of before.values()) old.remove();
  }

  /** @param {Server.Stroke} stroke @param {Ship[]} ships @param {number} lane @param {number} turn */
  #made({ kind, ship, start, end, damage }, ships, lane, turn) {
    const [x, y] = middle(start),
      [toX, toY] = middle(end),
      length = Math.hypot(toX - x, toY - y) || 1;
    // Shots at one target bow to either side, so that each can be seen.
    const bow = ((lane % 2 ? 1 : -1) * Math.ceil(lane / 2) * 1.3) / length;
    const [bendX, bendY] = [(x + toX) / 2 + (toY - y) * bow, (y + toY) / 2 - (toX - x) * bow];
    // Figures stand on the target's far side, clear of both tokens.
    const labelY = toY + (toY > y || toY < 2 ? 1 : -1) * (1.05 + lane * 0.55);
    const element = svg(
      "g",
      { class: `stroke ${kind} ${ships.find((each) => each.name === ship)?.side}` },
      svg("path", { d: `M${x} ${y}Q${bendX} ${bendY} ${toX} ${toY}` }),
      kind === "move" && svg("circle", { cx: x, cy: y, r: 0.18 }),
      kind === "hit" && svg("circle", { cx: toX, cy: toY, r: 0.9, class: "flash" }),
      (kind === "hit" || kind === "miss") && svg("text", { x: toX, y: labelY }, damage ? `−${damage}` : kind),
    );
    element.style.setProperty("--delay", `${turn * SHOT_GAP_MS}ms`);
    this.element.append(element);
    return element;
  }
}
