// Objectives, and how far each has come.

import { h } from "./dom.js";

/** @type {Record<string, string>} */
const SIGNS = { met: "✓ ", impossible: "✕ " };

/** @param {Server.Aim} aim @param {number} index */
const entry = ({ text, progress, so_far }, index) => [
  index > 0 && ", or ",
  h("span", { class: `aim ${progress}`, title: progress }, SIGNS[progress], text),
  so_far && ` (${so_far})`,
];

/**
 * A line for each side that wants more than the other's end, or is surprised.
 * @param {Pick<Server.Moment, "aims" | "surprised">} state
 * @param {Record<string, string>} subjects What to call each side that is to be told of.
 */
export function aimList({ aims, surprised }, subjects = { players: "The players", enemies: "The enemies" }) {
  /** @param {string[]} pair */
  const line = ([side, subject]) => {
    const own = aims.filter((aim) => aim.side === side);
    const isPlain = own.every((aim) => aim.text === "destroy the other side"),
      isSurprised = surprised.includes(side);
    return (
      (isSurprised || !isPlain) &&
      h(
        "li",
        { class: side },
        own.length > 0 && [h("b", {}, subject), " must ", own.map(entry), ". "],
        isSurprised && `${subject} are surprised: no turn or reaction in round 1.`,
      )
    );
  };
  return h("ul", { class: "aims", "aria-label": "Objectives" }, Object.entries(subjects).map(line));
}
