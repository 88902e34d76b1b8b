// The tasks that a crew can do once the battle is over.

import { button, h, labelled, select, titled } from "./dom.js";

/** @import { BattlePage } from "./battle.js" */

/** @param {BattlePage} page */
export function downtimePanel(page) {
  const { state, worker } = page;
  const ships = state.ships.filter((each) => !each.creature);
  if (!state.downtime.length || !ships.length) return null;
  const ship = worker.ship ?? ships[0].name;
  /** @param {{ name: string }[]} things */
  const named = (things) => things.map(({ name }) => [name, name]);
  /** @param {string} name */
  const chooseShip = (name) => {
    page.worker = { ship: name };
    page.drawPanel();
  };
  /** @param {string} name */
  const chooseMember = (name) => (worker.by = name || undefined);
  return h(
    "section",
    { "aria-label": "Downtime" },
    h("h3", {}, "Downtime"),
    h(
      "div",
      { class: "fields" },
      labelled("aboard", select(named(ships), ship, chooseShip, { "data-id": "downtime ship" })),
      labelled("by", select([["", "whoever can"], ...named(page.ship(ship).crew)], worker.by ?? "", chooseMember)),
    ),
    h(
      "div",
      { class: "row" },
      state.downtime.map((task) =>
        button(titled(task), () => page.send("downtime", { task, ship, by: worker.by }), { id: `downtime ${task}` }),
      ),
    ),
  );
}
