// What the builder asks just before a battle: who rolls real dice, and the initiative totals. Then the ships' cards.

import { card, mark } from "./cards.js";
import { checkbox, h, input, labelled } from "./dom.js";
import { SIDES } from "./draft.js";
import { live } from "./fields.js";

/** @import { Draft } from "./draft.js" */

/** @param {Draft} draft @param {Set<string>} opened The ships whose stat blocks are showing. */
export function roster(draft, opened) {
  const ships = () => draft.sheet.preview?.ships ?? [];
  /** @param {Side} side */
  const dice = (side) => {
    /** @param {boolean} on */
    const tick = (on) => {
      draft.typed[on ? "add" : "delete"](side);
      draft.changed();
    };
    return checkbox(`the ${side}`, draft.typed.has(side), tick, { "data-id": `dice ${side}` });
  };
  /** @param {Server.Card} ship @param {number} index */
  const total = (ship, index) => {
    const berth = draft.berths[index];
    if (!berth) return null;
    /** @param {string} typed */
    const edit = (typed) => {
      draft.totals.set(berth.ship, Object.assign(draft.totals.get(berth.ship) ?? [], { [berth.copy]: typed.trim() }));
      draft.changed();
    };
    return labelled(
      [mark(ship), ship.name, ship.arrives && ` (round ${ship.arrives})`],
      input(draft.totals.get(berth.ship)?.[berth.copy], edit, {
        placeholder: "rolled for you",
        inputmode: "numeric",
        maxlength: 20,
        "data-id": `initiative ${index}`,
      }),
      { "data-path": `initiative.${ship.name}` },
    );
  };
  const listed = () => [draft.sheet.berths, ships().map((ship) => [ship.name, ship.arrives, ship.mark])];
  return [
    h("fieldset", { class: "words" }, h("legend", {}, "Real dice: I type in the rolls of"), SIDES.map(dice)),
    h(
      "fieldset",
      {},
      h("legend", {}, "Initiative totals"),
      live(listed, () => ships().map(total), { class: "fields" }),
    ),
    live(ships, () => ships().map((ship) => card(ship, { opened })), { class: "stat-blocks" }),
  ];
}
