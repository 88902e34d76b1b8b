// Ships on the map. The players' are round and the enemies' square, so that colour is not the only sign of a side.

import { arrival, isOut, statusOf, troubles } from "./cards.js";
import { redraw, svg } from "./dom.js";
import { silhouette } from "./silhouettes.js";

const HEADINGS = ["n", "ne", "e", "se", "s", "sw", "w", "nw"];

/** The players only see roughly how an enemy fares. @param {Ship} ship */
function hullShare(ship) {
  if ("gauges" in ship) return ship.gauges[0].value / ship.gauges[0].most;
  return ship.looks === "unharmed" ? 1 : ship.looks.startsWith("badly") ? 0.25 : 0.7;
}

/** @param {Ship} ship @param {string | undefined} picture */
function face(ship, picture) {
  const turned = `rotate(${45 * HEADINGS.indexOf(ship.heading)})`,
    [outline, details] = silhouette(ship.silhouette, ship.creature);
  const box = { x: -0.46, y: -0.46, width: 0.92, height: 0.92, rx: ship.side === "players" ? 0.46 : 0.16 };
  return [
    svg("rect", { ...box, class: "base" }),
    picture
      ? [
          svg("image", { ...box, href: `pictures/${picture}`, preserveAspectRatio: "xMidYMid slice" }),
          svg("path", { d: "M0 -0.64l0.14 0.18h-0.28z", transform: turned, class: "prow" }),
        ]
      : svg(
          "g",
          { transform: `${turned} scale(0.04)` },
          svg("path", { d: outline, class: "shape" }),
          svg("path", { d: details, class: "details" }),
        ),
    svg("rect", { ...box, class: "ring" }),
  ];
}

/** @param {string} name @param {number} x @param {string} text */
const badge = (name, x, text) =>
  svg("g", { class: name, transform: `translate(${x} -0.27)` }, svg("circle", { r: 0.21 }), svg("text", {}, text));

/** @param {Ship} ship @param {Scene} scene */
function parts(ship, { active, pictures, targets }) {
  const isHere = ship.status === "active",
    share = hullShare(ship),
    amiss = troubles(ship);
  const shields = "gauges" in ship ? ship.gauges[1] : undefined;
  /** @param {string} name @param {number} y @param {number} length */
  const bar = (name, y, length) => svg("path", { d: `M-0.38 ${y}h${0.76 * length}`, class: name });
  return [
    svg(
      "title",
      {},
      [ship.name, isHere ? `heading ${ship.heading.toUpperCase()}` : statusOf(ship), ...amiss].join(", "),
    ),
    (ship.name === active || targets?.includes(ship.name)) &&
      svg("circle", { r: 0.7, class: ship.name === active ? "halo" : "halo target" }),
    face(ship, pictures?.tokens?.[ship.name]),
    isHere && [
      bar("track", 0.42, 1),
      bar(share > 0.5 ? "hull" : share > 0.25 ? "hull hurt" : "hull dire", 0.42, share),
      shields && shields.value > 0 && bar("shields", 0.52, shields.value / shields.most),
    ],
    badge("letter", -0.38, isOut(ship) ? "✕" : ship.mark),
    isHere && amiss.length > 0 && badge("trouble", 0.38, "!"),
    arrival(ship) && svg("text", { y: 0.72, class: "round" }, `R${arrival(ship)}`),
  ];
}

/** Each ship keeps its element, so that it glides to a new square. */
export class Tokens {
  element = svg("g");
  /** @type {Map<string, SVGGElement>} */
  #drawn = new Map();
  /** @type {WeakMap<SVGGElement, string>} */
  #looks = new WeakMap();

  /** @param {Scene} scene @param {number} size In squares. */
  draw(scene, size) {
    const present = scene.ships.filter((ship) => ship.status !== "escaped");
    for (const [name, token] of this.#drawn)
      if (!present.some((ship) => ship.name === name) && this.#drawn.delete(name)) token.remove();
    for (const ship of present) {
      const crowd = present.filter((other) => String(other.at) === String(ship.at)),
        place = crowd.indexOf(ship);
      const across = Math.ceil(Math.sqrt(crowd.length)),
        down = Math.ceil(crowd.length / across);
      // A token is larger than its square only where it has the room.
      const gaps = present
        .filter((other) => !crowd.includes(other))
        .map(({ at }) => Math.max(...at.map((each, axis) => Math.abs(each - ship.at[axis]))));
      const scale = Math.min(size, ...gaps) * (crowd.length === 1 ? 1 : 1.4 / across);
      const x = ship.at[0] + 0.5 + ((place % across) - (across - 1) / 2) * scale * 0.9;
      const y = ship.at[1] + 0.5 + (Math.floor(place / across) - (down - 1) / 2) * scale * 0.9;
      const token = this.#drawn.get(ship.name) ?? svg("g", { "data-ship": ship.name });
      const isGhost = arrival(ship) || (ship.status === "active" && "unseen" in ship && ship.unseen);
      token.setAttribute("class", `token ${ship.side}${isOut(ship) ? " out" : ""}${isGhost ? " ghost" : ""}`);
      token.style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
      const looks = JSON.stringify([ship, scene.active, scene.targets, scene.pictures]);
      if (this.#looks.get(token) !== looks) redraw(token, parts(ship, scene));
      this.#looks.set(token, looks);
      if (!token.isConnected) this.element.append(token);
      this.#drawn.set(ship.name, token);
    }
  }
}
