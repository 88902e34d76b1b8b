// A small picture of a map and its ships, for lists.

import { h, svg } from "./dom.js";

const KINDS = { "~": "cloud", "!": "hazard", "#": "obstacle" };

/** @param {string[]} terrain @param {string} sign */
const runsOf = (terrain, sign) =>
  terrain
    .flatMap((row, y) =>
      [...row.matchAll(new RegExp(`${sign}+`, "g"))].map(
        (run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}z`,
      ),
    )
    .join("");

/** @param {Server.Sketch} sketch @param {string} ruleset */
export function sketchOf({ terrain = [], ships = [] }, ruleset) {
  const isPlaced = terrain.length > 0;
  const [width, height] = isPlaced ? [terrain[0].length, terrain.length] : [Math.max(3, ships.length + 1), 2];
  const r = isPlaced ? Math.max(width, height * 1.6) / 42 : 0.3;
  /** A party has no map, so its ships stand in a row. @param {Server.Dot} ship @param {number} index */
  const dot = ({ at, side, is_out }, index) => {
    const [cx, cy] = isPlaced && at ? at.map((each) => each + 0.5) : [(width - ships.length + 1) / 2 + index, 1];
    return svg("circle", { cx, cy, r, class: `${side}${is_out ? " out" : ""}` });
  };
  return h(
    "div",
    { class: "sketch", "data-ruleset": ruleset, "aria-hidden": "true" },
    svg(
      "svg",
      { viewBox: `0 0 ${width} ${height}` },
      Object.entries(KINDS).map(([sign, kind]) => svg("path", { d: runsOf(terrain, sign), class: `sketch-${kind}` })),
      ships.map(dot),
    ),
  );
}
