// The map. One unit is one square. Players are round and enemies square, and each kind of terrain has its sign.

import { arrival, isOut, statusOf } from "./cards.js";
import { button, h, redraw, svg } from "./dom.js";
import { required } from "./required.js";

/** @type {Record<string, string>} */
export const TERRAIN = { ".": "open", "~": "cloud", "!": "hazard", "#": "obstacle" };
const HEADINGS = ["n", "ne", "e", "se", "s", "sw", "w", "nw"];
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const LEAST_SPAN = 9;

/** @param {number} value @param {number} low @param {number} high */
const clamp = (value, low, high) => Math.max(low, Math.min(value, high));
/** @param {Square[]} squares */
const cells = (squares) => squares.map(([x, y]) => `M${x} ${y}h1v1h-1z`).join("");

/** @param {number[]} values @param {number} size @param {number} wanted */
function span(values, size, wanted) {
  const low = Math.min(...values),
    high = Math.max(...values) + 1;
  const length = Math.min(size, Math.max(high - low + 2, wanted));
  return [clamp(Math.round((low + high - length) / 2), 0, size - length), length];
}

/**
 * The squares to show: those that matter, widened to the shape of the space for them.
 * @param {Square[]} squares
 * @param {number} width
 * @param {number} height
 * @param {number} shape
 */
function frameOf(squares, width, height, shape) {
  const xs = squares.map(([x]) => x),
    ys = squares.map(([, y]) => y);
  const across = span(xs, width, LEAST_SPAN)[1],
    down = span(ys, height, LEAST_SPAN)[1];
  const [x, w] = span(xs, width, Math.max(across, Math.floor(down * shape)));
  const [y, d] = span(ys, height, Math.max(down, Math.floor(across / shape)));
  return { x, y, w, d };
}

/** @param {string[]} terrain @param {Frame} frame */
function ground(terrain, { x, y, w, d }) {
  const all = Array.from({ length: w * d }, (_, index) => [x + (index % w), y + Math.floor(index / w)]);
  /** @param {string} sign */
  const of = (sign) => all.filter(([column, row]) => terrain[row][column] === sign);
  const every = w > 30 || d > 24 ? 2 : 1;
  /** @param {number} first @param {number} count */
  const numbers = (first, count) =>
    Array.from({ length: count }, (_, index) => first + index).filter((each) => each % every === 0);
  const size = { "font-size": 0.42 * every ** 0.8, class: "axis" };
  return [
    svg("rect", { x, y, width: w, height: d, class: "open" }),
    ["~", "!", "#"].map((sign) => svg("path", { d: cells(of(sign)), class: TERRAIN[sign] })),
    svg("path", { d: cells(all), class: "grid" }),
    ["~", "!"].map((sign) =>
      of(sign).map(([column, row]) => svg("text", { x: column + 0.22, y: row + 0.26, class: "sign" }, sign)),
    ),
    numbers(x, w).map((column) => svg("text", { x: column + 0.5, y: y - 0.45, ...size }, column)),
    numbers(y, d).map((row) => svg("text", { x: x - 0.5, y: row + 0.5, ...size }, row)),
  ];
}

/** @param {Ranged} ranged @param {Frame} frame */
function rings({ at: [x, y], range }, frame) {
  return [...new Set(range)].map((reach, index) => {
    const left = Math.max(x - reach, frame.x - 2),
      top = Math.max(y - reach, frame.y - 2);
    const right = Math.min(x + reach + 1, frame.x + frame.w + 2),
      bottom = Math.min(y + reach + 1, frame.y + frame.d + 2);
    return svg("rect", {
      x: left,
      y: top,
      width: right - left,
      height: bottom - top,
      class: index ? "range long" : "range",
    });
  });
}

/**
 * An area, and a ring round each ship that it catches.
 * @param {Server.Footprint} footprint
 * @param {Ship[]} ships
 */
function blast({ at: [x, y], radius, caught, allies }, ships) {
  const size = 2 * radius + 1;
  /** @param {Ship} ship */
  const ring = ({ name, at }) =>
    svg("circle", { cx: at[0] + 0.5, cy: at[1] + 0.5, r: 0.6, class: allies.includes(name) && "ally" });
  return svg(
    "g",
    { class: "footprint" },
    svg("rect", { x: x - radius, y: y - radius, width: size, height: size }),
    ships.filter((ship) => caught.includes(ship.name)).map(ring),
  );
}

/** @param {Server.Footprint} footprint */
export const catches = ({ caught, allies }) =>
  `catches ${caught.map((name) => (allies.includes(name) ? `${name} (⚠ own side)` : name)).join(", ") || "nobody"}`;

/** @param {Ranged} ranged */
const rangeInWords = ({ name, range: [normal, long] }) =>
  `${name}: range ${normal}${long > normal ? ` (solid), ${long} (dashed)` : ""}`;

/** The squares that count as reaching an objective's own. @param {Server.Aim} aim */
function zone({ square, within, side, text }) {
  if (!square) return null;
  const [x, y] = square,
    size = 2 * within + 1;
  return svg(
    "g",
    { class: `zone ${side}` },
    svg("title", {}, `The ${side}: ${text}`),
    svg("rect", { x: x - within, y: y - within, width: size, height: size }),
    svg("path", { d: `M${x + 0.5} ${y + 0.1}l0.4 0.4l-0.4 0.4l-0.4 -0.4z` }),
  );
}

/** @param {Ship} ship @param {number} place @param {number} crowd @param {boolean} isActive */
function token(ship, place, crowd, isActive) {
  const side = Math.ceil(Math.sqrt(crowd)),
    scale = crowd === 1 ? 1 : 1.3 / side;
  const rows = Math.ceil(crowd / side);
  const x = ship.at[0] + 0.5 + ((place % side) - (side - 1) / 2) * scale * 0.8;
  const y = ship.at[1] + 0.5 + (Math.floor(place / side) - (rows - 1) / 2) * scale * 0.8;
  const isHere = ship.status === "active",
    isUnseen = isHere && "unseen" in ship && ship.unseen;
  return svg(
    "g",
    {
      transform: `translate(${x} ${y}) scale(${scale})`,
      class: `token ${ship.side}${isOut(ship) ? " out" : ""}${arrival(ship) || isUnseen ? " ghost" : ""}`,
      "data-ship": ship.name,
    },
    svg("title", {}, `${ship.name}, ${isHere ? `heading ${ship.heading.toUpperCase()}` : statusOf(ship)}`),
    isActive && svg("circle", { r: 0.66, class: "halo" }),
    isHere &&
      svg("path", { d: "M0 -0.82L0.26 -0.36H-0.26z", transform: `rotate(${45 * HEADINGS.indexOf(ship.heading)})` }),
    ship.side === "players"
      ? svg("circle", { r: 0.44 })
      : svg("rect", { x: -0.4, y: -0.4, width: 0.8, height: 0.8, rx: 0.08 }),
    svg("text", {}, isOut(ship) ? "✕" : ship.mark),
    arrival(ship) && svg("text", { y: ship.at[1] ? -0.72 : 0.78, class: "round" }, `R${arrival(ship)}`),
  );
}

/** @param {Ship[]} ships @param {Scene["active"]} active */
function tokens(ships, active) {
  const present = ships.filter((ship) => ship.status !== "escaped");
  return present.map((ship) => {
    const crowd = present.filter((other) => String(other.at) === String(ship.at));
    return token(ship, crowd.indexOf(ship), crowd.length, ship.name === active);
  });
}

export class BattleMap {
  /** @type {Scene | undefined} */
  scene;
  /** @type {Square | null} */
  cursor = null;

  /**
   * `onPick` gets a square, and the name of the ship that was clicked there. With `paints`, dragging picks too.
   * @param {{ onPick?: (square: Square, ship?: string) => unknown, whole?: boolean, paints?: () => boolean }} options
   */
  constructor({ onPick, whole = false, paints } = {}) {
    this.onPick = onPick;
    this.whole = whole;
    this.keepsCursor = !!paints;
    this.picture = svg("svg", { role: onPick ? "application" : "img", "aria-label": "Map", tabindex: onPick && 0 });
    this.caption = h("div", { class: "caption" });
    this.element = h("section", { class: "map" }, this.picture, this.caption);
    new ResizeObserver(() => this.scene && this.draw(this.scene)).observe(this.picture);
    if (!onPick) return;
    this.picture.addEventListener("pointerdown", (event) => this.#point(event));
    this.picture.addEventListener("pointermove", (event) => event.buttons && paints?.() && this.#point(event));
    this.picture.addEventListener("keydown", (event) => this.#key(event));
    this.picture.addEventListener("blur", () => this.#moveCursor(null));
  }

  /** @param {PointerEvent} event */
  #point(event) {
    const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.picture.getScreenCTM()?.inverse());
    const square = [Math.floor(point.x), Math.floor(point.y)];
    const clicked = event.target instanceof Element ? event.target.closest(".token") : null;
    if (this.scene?.terrain[square[1]]?.[square[0]])
      this.onPick?.(square, clicked?.getAttribute("data-ship") ?? undefined);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (!this.scene) return;
    const { terrain, ships } = this.scene;
    const from = this.cursor ?? this.#origin();
    if (event.key in ARROWS) {
      const [dx, dy] = ARROWS[event.key];
      this.#moveCursor([clamp(from[0] + dx, 0, terrain[0].length - 1), clamp(from[1] + dy, 0, terrain.length - 1)]);
    } else if (this.cursor && (event.key === "Enter" || event.key === " ")) {
      if (!this.keepsCursor) this.#moveCursor(null);
      this.onPick?.(from, ships.find((ship) => !isOut(ship) && String(ship.at) === String(from))?.name);
    } else return;
    event.preventDefault();
  }

  #origin() {
    const { ships, active } = required(this.scene);
    return (ships.find((ship) => ship.name === active) ?? ships[0])?.at ?? [0, 0];
  }

  /** @param {Square | null} square */
  #moveCursor(square) {
    if (String(square) === String(this.cursor)) return;
    this.cursor = square;
    this.draw(required(this.scene));
  }

  /** Let the arrow keys pick a square. */
  focus() {
    this.picture.focus();
    this.#moveCursor(this.#origin());
  }

  /** @param {Scene} scene */
  draw(scene) {
    this.scene = scene;
    const { terrain, ships, active, reachable = [], ranged, footprint, goal, hint, aims = [] } = scene;
    const width = terrain[0].length,
      height = terrain.length;
    const matter = [...ships.filter((ship) => !isOut(ship)).map((ship) => ship.at), ...reachable];
    matter.push(...[this.cursor, goal, ...aims.map((aim) => aim.square)].filter((square) => square != null));
    const shape = this.picture.clientWidth / this.picture.clientHeight || 1.5;
    const frame =
      this.whole || !matter.length ? { x: 0, y: 0, w: width, d: height } : frameOf(matter, width, height, shape);
    const box = { x: frame.x, y: frame.y, width: frame.w, height: frame.d };
    this.picture.setAttribute("viewBox", `${frame.x - 1} ${frame.y - 0.9} ${frame.w + 1.4} ${frame.d + 1.3}`);
    redraw(
      this.picture,
      ground(terrain, frame),
      svg("path", { d: reachable.map(([x, y]) => `M${x + 0.5} ${y + 0.5}h0`).join(""), class: "reachable" }),
      svg(
        "svg",
        { ...box, viewBox: Object.values(box).join(" ") },
        ranged && rings(ranged, frame),
        aims.map(zone),
        footprint && blast(footprint, ships),
      ),
      goal &&
        svg("path", {
          d: `M${this.#origin().map((each) => each + 0.5)}L${goal.map((each) => each + 0.5)}${cells([goal])}`,
          class: "goal",
        }),
      tokens(
        ships.filter(
          ({ at: [x, y] }) => x >= frame.x && x < frame.x + frame.w && y >= frame.y && y < frame.y + frame.d,
        ),
        active,
      ),
      this.cursor && svg("path", { d: cells([this.cursor]), class: "cursor" }),
    );
    const present = Object.entries(TERRAIN).filter(
      ([sign]) => sign !== "." && terrain.some((row) => row.includes(sign)),
    );
    const legend = [
      hint,
      this.cursor && `[${this.cursor.join(", ")}]`,
      ranged && rangeInWords(ranged),
      footprint && catches(footprint),
      aims.some((aim) => aim.square) && "◆ to reach",
      ships.some(arrival) && "R: round of arrival",
      ...present.map(([sign, name]) => `${sign === "#" ? "■" : sign} ${name}`),
    ];
    const zoom = () => {
      this.whole = !this.whole;
      this.draw(scene);
    };
    redraw(
      this.caption,
      h("span", { "aria-live": this.cursor ? "polite" : null }, legend.filter(Boolean).join(" · ")),
      button(this.whole ? "Zoom in" : "Whole map", zoom, { key: "z", id: "zoom", class: "quiet" }),
    );
  }
}
