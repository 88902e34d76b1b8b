// The map: which part of it is shown, and what the pointer and the arrow keys do on it. One unit is one square.

import { arrival, isOut } from "./cards.js";
import { button, h, redraw, svg } from "./dom.js";
import { cells, ground, TERRAIN } from "./ground.js";
import { overlays, Strokes } from "./overlays.js";
import { required } from "./required.js";
import { Tokens } from "./tokens.js";

export { TERRAIN };

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const LEAST_SPAN = 9;
const LEAST_TOKEN_REMS = 2.1;
const LARGEST_TOKEN = 1.8; // squares
const DRAG_PIXELS = 6;

/** @param {number} value @param {number} low @param {number} high */
const clamp = (value, low, high) => Math.max(low, Math.min(value, high));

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

/** @param {Frame} frame @param {number} pixels Of a square. @param {number} rem */
function axes({ x, y, w, d }, pixels, rem) {
  const every = Math.ceil((1.5 * rem) / pixels),
    size = (0.72 * rem) / pixels;
  /** @param {number} first @param {number} count */
  const numbers = (first, count) =>
    Array.from({ length: Math.max(0, Math.floor(count)) }, (_, index) => Math.ceil(first) + index).filter(
      (each) => each % every === 0,
    );
  return svg(
    "g",
    { class: "axis", "font-size": size, "stroke-width": size / 4 },
    numbers(x + 1, w - 1).map((column) => svg("text", { x: column + 0.5, y: y + size * 0.7 }, column)),
    numbers(y + 1, d - 1).map((row) => svg("text", { x: x + size * 0.8, y: row + 0.5 }, row)),
  );
}

/** @param {Server.Footprint} footprint */
export const catches = ({ caught, allies }) =>
  `catches ${caught.map((name) => (allies.includes(name) ? `${name} (⚠ own side)` : name)).join(", ") || "nobody"}`;

/** @param {Ranged} ranged */
const rangeInWords = ({ name, range: [normal, long] }) =>
  `${name}: range ${normal}${long > normal ? ` (solid), ${long} (dashed)` : ""}`;

export class BattleMap {
  /** @type {Scene | undefined} */
  scene;
  /** @type {Square | null} */
  cursor = null;
  /** @type {Frame | null} Once the map has been dragged or zoomed, it stays where it was put. */
  #held = null;
  #frame = { x: 0, y: 0, w: 1, d: 1 };
  /** @type {Map<number, PointerEvent>} The pointers that are down, as each was last seen. */
  #pointers = new Map();
  #hasDragged = false;
  #size = { width: 0, height: 0, rem: 15 };
  #groundKey = "";
  #ground = svg("g");
  #overlays = svg("svg");
  #axes = svg("g");
  #strokes = new Strokes();
  #tokens = new Tokens();

  /**
   * `onPick` gets a square, and the name of the ship that was clicked there. With `paints`, dragging picks too.
   * @param {{ onPick?: (square: Square, ship?: string) => unknown, onPoint?: (square: Square) => unknown,
   *   whole?: boolean, paints?: () => boolean }} options
   */
  constructor({ onPick, onPoint, whole = false, paints } = {}) {
    this.onPick = onPick;
    this.onPoint = onPoint;
    this.whole = whole;
    this.paints = paints;
    this.picture = svg("svg", { role: onPick ? "application" : "img", "aria-label": "Map", tabindex: onPick && 0 }, [
      this.#ground,
      this.#overlays,
      this.#strokes.element,
      this.#axes,
      this.#tokens.element,
    ]);
    this.caption = h("div", { class: "caption" });
    this.element = h("section", { class: "map" }, this.picture, this.caption);
    new ResizeObserver(([{ contentRect }]) => {
      const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
      this.#size = { width: contentRect.width, height: contentRect.height, rem };
      if (this.scene) this.draw(this.scene);
    }).observe(this.picture);
    this.picture.addEventListener("pointerdown", (event) => this.#press(event));
    this.picture.addEventListener("pointermove", (event) => this.#slide(event));
    this.picture.addEventListener("pointerup", (event) => this.#release(event));
    this.picture.addEventListener("pointerleave", (event) => this.#pointers.delete(event.pointerId));
    this.picture.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    this.picture.addEventListener("keydown", (event) => this.#key(event));
    this.picture.addEventListener("blur", () => this.#moveCursor(null));
  }

  /** @param {MouseEvent} event */
  #place = (event) =>
    new DOMPoint(event.clientX, event.clientY).matrixTransform(this.picture.getScreenCTM()?.inverse());

  /** @param {MouseEvent} event */
  #squareAt(event) {
    const { x, y } = this.#place(event);
    return this.scene?.terrain[Math.floor(y)]?.[Math.floor(x)] ? [Math.floor(x), Math.floor(y)] : null;
  }

  /** @param {PointerEvent} event */
  #pick(event) {
    const square = this.#squareAt(event),
      token = event.target instanceof Element ? event.target.closest(".token") : null;
    if (square) this.onPick?.(square, token?.getAttribute("data-ship") ?? undefined);
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (event.button) return;
    this.#pointers.set(event.pointerId, event);
    this.#hasDragged = this.#pointers.size > 1;
    if (this.paints?.()) this.#pick(event);
  }

  /** One pointer drags the map, and two zoom it. @param {PointerEvent} event */
  #slide(event) {
    const last = this.#pointers.get(event.pointerId),
      square = this.#squareAt(event);
    if (!last) return square && this.onPoint?.(square);
    if (this.paints?.()) return this.#pick(event);
    /** @param {MouseEvent} one @param {MouseEvent} other */
    const apart = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
    if (!this.#hasDragged && apart(last, event) < DRAG_PIXELS) return;
    const other = [...this.#pointers.values()].find((each) => each !== last);
    const [from, to] = [last, event].map(this.#place);
    this.#hasDragged = true;
    this.#pointers.set(event.pointerId, event);
    if (other) this.#zoom(this.#place(other), apart(last, other) / (apart(event, other) || 1));
    else this.#hold({ ...this.#frame, x: this.#frame.x + from.x - to.x, y: this.#frame.y + from.y - to.y });
  }

  /** @param {PointerEvent} event */
  #release(event) {
    if (this.#pointers.delete(event.pointerId) && !this.#hasDragged && !this.paints?.()) this.#pick(event);
  }

  /** In the builder the wheel scrolls the page, unless Ctrl is held. @param {WheelEvent} event */
  #wheel(event) {
    if (this.paints && !event.ctrlKey) return;
    event.preventDefault();
    this.#zoom(this.#place(event), 1.0015 ** clamp(event.deltaY, -200, 200));
  }

  /** @param {DOMPoint} fixed @param {number} wanted */
  #zoom(fixed, wanted) {
    const { x, y, w, d } = this.#frame,
      { terrain } = required(this.scene);
    const factor = clamp(wanted, Math.min(1, 4 / Math.min(w, d)), Math.max(terrain[0].length / w, terrain.length / d));
    this.#hold({
      x: fixed.x + (x - fixed.x) * factor,
      y: fixed.y + (y - fixed.y) * factor,
      w: w * factor,
      d: d * factor,
    });
  }

  /** @param {Frame} frame */
  #hold({ x, y, w, d }) {
    const scene = required(this.scene),
      [width, height] = [scene.terrain[0].length, scene.terrain.length];
    this.#held = { x: clamp(x, -w / 2, width - w / 2), y: clamp(y, -d / 2, height - d / 2), w, d };
    this.draw(scene);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (!this.scene || !this.onPick) return;
    const { terrain, ships } = this.scene;
    const from = this.cursor ?? this.#origin();
    if (event.key in ARROWS) {
      const [dx, dy] = ARROWS[event.key];
      this.#moveCursor([clamp(from[0] + dx, 0, terrain[0].length - 1), clamp(from[1] + dy, 0, terrain.length - 1)]);
    } else if (this.cursor && event.key === "Escape") this.picture.blur();
    else if (this.cursor && (event.key === "Enter" || event.key === " ")) {
      // In a battle the cursor always means a square, so that a ship can be flown onto another's.
      const ship = ships.find((each) => !isOut(each) && String(each.at) === String(from));
      if (!this.paints) this.picture.blur();
      this.onPick(from, this.paints ? ship?.name : undefined);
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
    if (square) this.onPoint?.(square);
  }

  /** Let the arrow keys pick a square. */
  focus() {
    this.picture.focus();
    this.#moveCursor(this.#origin());
  }

  /** The frame only moves when it must, so that the eye can follow the ships. @param {Scene} scene */
  #framed({ terrain, ships, reachable = [], goal, aims = [], strokes = [] }) {
    const [width, height] = [terrain[0].length, terrain.length];
    const matter = [
      ...ships.filter((ship) => !isOut(ship)).map((ship) => ship.at),
      ...reachable,
      ...strokes.map((stroke) => stroke.start),
      ...[this.cursor, goal, ...aims.map((aim) => aim.square)].filter((square) => square != null),
    ];
    if (this.whole || !matter.length) return { x: 0, y: 0, w: width, d: height };
    const fitted = frameOf(matter, width, height, this.#size.width / this.#size.height || 1.5),
      { x, y, w, d } = this.#frame;
    const holdsAll = matter.every(([across, down]) => across >= x && across < x + w && down >= y && down < y + d);
    const isAlike = w * d < 2 * fitted.w * fitted.d && Math.abs(w / d - fitted.w / fitted.d) < 0.3;
    return holdsAll && isAlike && Number.isInteger(x) ? this.#frame : fitted;
  }

  /** @param {Scene} scene */
  draw(scene) {
    this.scene = scene;
    const { terrain, ships, sky = "sky", pictures } = scene,
      { width, height, rem } = this.#size;
    const frame = this.#held ?? this.#framed(scene),
      pixels = Math.min(width / frame.w, height / frame.d) || 2 * rem;
    this.#frame = frame;
    this.picture.setAttribute("viewBox", `${frame.x} ${frame.y} ${frame.w} ${frame.d}`);
    this.picture.setAttribute("class", pictures?.map ? "pictured" : `sky-${sky}`);
    const groundKey = JSON.stringify([terrain, sky, pictures?.map]);
    if (groundKey !== this.#groundKey) redraw(this.#ground, ground(scene));
    this.#groundKey = groundKey;
    this.#overlays.setAttribute("width", String(terrain[0].length));
    this.#overlays.setAttribute("height", String(terrain.length));
    redraw(
      this.#overlays,
      overlays(scene, this.#origin()),
      this.cursor && svg("path", { d: cells([this.cursor]), class: "cursor" }),
    );
    // More of the map than the frame may show, if the space for it has another shape.
    const [x, y] = [frame.x + (frame.w - width / pixels) / 2, frame.y + (frame.d - height / pixels) / 2].map((each) =>
      Math.max(0, each),
    );
    const seen = {
      x,
      y,
      w: Math.min(width / pixels, terrain[0].length - x),
      d: Math.min(height / pixels, terrain.length - y),
    };
    redraw(this.#axes, axes(seen, pixels, rem));
    this.#strokes.draw(scene.strokes ?? [], ships);
    this.#tokens.draw(scene, this.paints ? 1 : clamp((LEAST_TOKEN_REMS * rem) / pixels, 1, LARGEST_TOKEN));
    this.#drawCaption(scene);
  }

  /** @param {Scene} scene */
  #drawCaption(scene) {
    const { terrain, ships, ranged, footprint, hint, aims = [], offer } = scene;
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
    ];
    const zoom = () => {
      this.whole = !this.#held && !this.whole;
      [this.#held, this.#frame] = [null, { x: 0, y: 0, w: 1, d: 1 }];
      this.draw(scene);
    };
    redraw(
      this.caption,
      h("span", { "aria-live": this.cursor ? "polite" : null }, legend.filter(Boolean).join(" · ")),
      offer,
      h(
        "span",
        { class: "legend" },
        present.map(([, name]) => h("span", { class: `swatch ${name}` }, name)),
      ),
      button(this.whole || this.#held ? "Follow the ships" : "Whole map", zoom, {
        key: "z",
        id: "zoom",
        class: "quiet",
      }),
    );
  }
}
