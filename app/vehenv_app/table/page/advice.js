// What the deciding ship's crew proposes.

import { button, h, problemList, rate } from "./dom.js";
import { catches } from "./map.js";

/** @import { BattlePage } from "./battle.js" */

/** @param {Server.Rate} gain */
const points = ({ value, low, high }) =>
  `${value < 0 ? "−" : "+"}${Math.abs(value * 100).toFixed(1)} ±${((high - low) * 50).toFixed(1)}`;

/** @param {BattlePage} page */
function comparison(page) {
  const { advice } = page,
    side = page.ship(page.state.deciding).side;
  if (!advice) return !page.isCompiling && h("p", { class: "pending" }, "Working out the odds…");
  if ("problems" in advice) return problemList(advice.problems);
  /** @param {Server.Option} option @param {number} index */
  const alternative = ({ order, text, wins, gain, verdict }, index) =>
    button(
      [
        h("span", { class: "what" }, text),
        h("span", { class: "figure" }, rate(wins)),
        !tied && h("small", {}, `${verdict}: ${points(gain)}`),
      ],
      () => page.give(order),
      { key: "bcd"[index], class: "order" },
    );
  const tied =
    advice.alternatives.length > 0 && advice.alternatives.every((each) => each.verdict === "too close to tell");
  return [
    h(
      "p",
      {},
      `The ${side} then win `,
      h("b", {}, rate(advice.wins)),
      tied ? ". The alternatives are too close to tell apart:" : advice.alternatives.length ? ". Or:" : ".",
    ),
    advice.alternatives.map(alternative),
    h(
      "p",
      {},
      h("small", {}, `Odds assume that ${advice.assumes.replaceAll("`", "")}; ${advice.rollouts} trial battles each.`),
    ),
  ];
}

/** @param {BattlePage} page */
export function advicePanel(page) {
  const { proposal } = page;
  if (proposal && "problems" in proposal) return problemList(proposal.problems);
  const accept = async () => {
    const answer = await page.asked;
    if (answer && "order" in answer) page.give(answer.order);
  };
  return h(
    "section",
    { class: "proposal", "aria-label": "Proposal" },
    h(
      "div",
      { class: "row" },
      button("Accept", accept, { key: "Enter", id: "accept", class: "primary" }),
      button("Play the whole turn", () => page.send("turn"), { key: "t", id: "turn" }),
    ),
    proposal
      ? [
          h("p", { class: "proposed" }, h("b", {}, proposal.text)),
          proposal.footprint && h("p", {}, `It ${catches(proposal.footprint)}.`),
          h("p", {}, h("small", {}, `${proposal.agent}: `), proposal.reason),
          h("blockquote", { title: "To read aloud" }, proposal.aloud),
          comparison(page),
        ]
      : h(
          "p",
          { class: "pending" },
          page.ship(page.state.deciding).creature ? "It is thinking…" : "The crew is thinking…",
        ),
  );
}
