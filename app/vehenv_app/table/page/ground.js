// What lies under the tokens: a sky or the GM's picture, the terrain and the grid. One unit is one square.

import { svg } from "./dom.js";

/** @type {Record<string, string>} */
export const TERRAIN = { ".": "open", "~": "cloud", "!": "hazard", "#": "obstacle" };
const STARRY = ["stars", "nebula"];

/** @param {Square[]} squares */
export const cells = (squares) => squares.map(([x, y]) => `M${x} ${y}h1v1h-1z`).join("");

/** The edge of a patch of squares. @param {Square[]} squares */
export function outline(squares) {
  const inside = new Set(squares.map(String));
  /** @param {number} x @param {number} y @param {string} edge */
  const unless = (x, y, edge) => (inside.has(`${x},${y}`) ? "" : edge);
  /** @param {Square} square */
  const edges = ([x, y]) =>
    unless(x, y - 1, `M${x} ${y}h1`) +
    unless(x, y + 1, `M${x} ${y + 1}h1`) +
    unless(x - 1, y, `M${x} ${y}v1`) +
    unless(x + 1, y, `M${x + 1} ${y}v1`);
  return squares.map(edges).join("");
}

/** From 0 to 1, and always the same for the same numbers, so that every screen draws the same rocks. @param {number[]} numbers */
function scatter(...numbers) {
  const wave = Math.sin(numbers.reduce((sum, each) => sum * 31.7 + each * 12.9 + 1, 0)) * 43758.5;
  return wave - Math.floor(wave);
}

/** @param {number} x @param {number} y @param {number} radius */
const disc = (x, y, radius) =>
  `M${(x - radius).toFixed(2)} ${y.toFixed(2)}a${radius.toFixed(3)} ${radius.toFixed(3)} 0 1 0 0 -0.001z`;

/** @param {Square} square @param {number} size */
function rock([x, y], size, shift = 0) {
  const corners = Array.from({ length: 8 }, (_, index) => {
    const angle = ((index + scatter(x, y, index) * 0.6) * Math.PI) / 4,
      reach = size * (0.85 + scatter(y, x, index) * 0.3);
    return [x + 0.5 + shift + reach * Math.cos(angle), y + 0.5 + shift + reach * Math.sin(angle)].map((each) =>
      each.toFixed(2),
    );
  });
  return `M${corners.join("L")}z`;
}

/** @param {Square} square @param {number} size */
const puffs = ([x, y], size) =>
  [0, 1, 2]
    .map((index) =>
      disc(
        x + 0.25 + scatter(x, y, index) * 0.5,
        y + 0.25 + scatter(index, x, y) * 0.5,
        size + scatter(y, index, x) * 0.2,
      ),
    )
    .join("");

/** @param {Square} square */
const bolt = ([x, y]) => `M${x + 0.58} ${y + 0.14}l-0.3 0.42h0.2l-0.08 0.3l0.32 -0.44h-0.2z`;

/** @param {string} sky @param {number} width @param {number} height */
function backdrop(sky, width, height) {
  const area = width * height,
    haze = Array.from({ length: 7 }, (_, index) =>
      svg("ellipse", {
        cx: scatter(index, 1) * width,
        cy: scatter(index, 2) * height,
        rx: (0.2 + scatter(index, 3) * 0.25) * width,
        ry: (0.15 + scatter(index, 4) * 0.2) * height,
        fill: `url(#haze-${index % 2})`,
      }),
    );
  /** @param {number} count @param {number} size */
  const stars = (count, size) =>
    svg("path", {
      d: Array.from(
        { length: count },
        (_, index) => `M${(scatter(index, size) * width).toFixed(2)} ${(scatter(size, index) * height).toFixed(2)}h0`,
      ).join(""),
      class: "stars",
      "stroke-width": size,
    });
  /** @param {number} index */
  const gradient = (index) =>
    svg(
      "radialGradient",
      { id: `haze-${index}`, class: `haze-${index}` },
      svg("stop"),
      svg("stop", { offset: 1, "stop-opacity": 0 }),
    );
  return [
    svg("defs", {}, [0, 1].map(gradient)),
    svg("rect", { width, height, class: "open" }),
    svg("svg", { width, height }, haze),
    STARRY.includes(sky) && [stars(Math.min(area * 1.2, 1500), 0.04), stars(area / 8, 0.08)],
  ];
}

/** Over a picture, terrain is only tinted, since the picture shows what it is. @param {Scene} scene */
export function ground({ terrain, sky = "sky", pictures }) {
  const width = terrain[0].length,
    height = terrain.length;
  /** @param {string} sign */
  const of = (sign) => terrain.flatMap((row, y) => [...row].flatMap((each, x) => (each === sign ? [[x, y]] : [])));
  /** @param {string} name @param {string[] | string} paths */
  const layer = (name, paths) => svg("path", { d: [paths].flat().join(""), class: name });
  const [clouds, hazards, obstacles] = ["~", "!", "#"].map(of);
  const lines = [
    ...Array.from({ length: width + 1 }, (_, x) => `M${x} 0v${height}`),
    ...Array.from({ length: height + 1 }, (_, y) => `M0 ${y}h${width}`),
  ];
  const painted = pictures?.map
    ? [
        svg("image", { href: `pictures/${pictures.map}`, width, height, preserveAspectRatio: "none" }),
        [clouds, obstacles].map((squares, index) => [
          layer(index ? "obstacle tint" : "cloud tint", cells(squares)),
          layer(index ? "obstacle rim" : "cloud rim", outline(squares)),
        ]),
      ]
    : [
        backdrop(sky, width, height),
        layer(
          "cloud thin",
          clouds.map((each) => puffs(each, 0.52)),
        ),
        layer(
          "cloud",
          clouds.map((each) => puffs(each, 0.3)),
        ),
        layer(
          "obstacle",
          obstacles.map((each) => rock(each, 0.58)),
        ),
        layer(
          "crag",
          obstacles.map((each) => rock(each, 0.33, -0.1)),
        ),
      ];
  return [painted, layer("hazard", cells(hazards)), layer("bolt", hazards.map(bolt)), layer("grid", lines)];
}
