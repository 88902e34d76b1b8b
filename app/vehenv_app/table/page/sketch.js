// A small picture of a map and its ships, for lists.

import { h, svg } from "./dom.js";
import { ground } from "./ground.js";
import { silhouette } from "./silhouettes.js";

const LEAST_SPAN = 9;
let drawn = 0;

/** @param {number[]} values @returns {number[]} Where to start, and how far to go, with a margin. */
function span(values) {
  const [low, high] = [Math.min(...values), Math.max(...values) + 1],
    length = Math.max((high - low) * 1.3, LEAST_SPAN / 2);
  return [(low + high - length) / 2, length];
}

/** Gradients are found by id throughout the page, and each sky has its own colours. @param {SVGSVGElement} picture */
function withOwnGradients(picture) {
  drawn++;
  for (const gradient of picture.querySelectorAll("radialGradient")) {
    const users = picture.querySelectorAll(`[fill="url(#${gradient.id})"]`);
    gradient.id += `-${drawn}`;
    for (const user of users) user.setAttribute("fill", `url(#${gradient.id})`);
  }
  return picture;
}

/** It frames the ships. Those of a party, which has no map, stand in a row. @param {Server.Sketch} sketch */
export function sketchOf({ terrain = [], ships = [], sky = "sky", picture }) {
  const squares = ships.map((ship, index) => ship.at ?? [2 * index, 0]);
  const [[x, width], [y, height]] = [0, 1].map((axis) => span(squares.length ? squares.map((at) => at[axis]) : [0]));
  const size = Math.max(width, height, LEAST_SPAN) / (ships.length > 2 ? 11 : 7);
  /** @param {Server.Dot} ship @param {number} index */
  const shape = (ship, index) =>
    svg("path", {
      d: silhouette(ship.silhouette ?? "", !!ship.creature)[0],
      transform: `translate(${squares[index].map((each) => each + 0.5)}) rotate(${ship.side === "players" ? 90 : 270}) scale(${size / 17})`,
      class: `sketched ${ship.side}${ship.is_out ? " out" : ""}`,
    });
  const whole = svg(
    "svg",
    { viewBox: `${x} ${y} ${width} ${height}`, class: picture ? "pictured" : `sky-${sky}` },
    terrain.length > 0 && ground({ terrain, ships: [], sky, pictures: { map: picture } }),
    ships.map(shape),
  );
  return h("div", { class: "map sketch", "aria-hidden": "true" }, withOwnGradients(whole));
}
