// What an encounter's ships are called as it is being typed, and making objectives and motives follow a renamed ship.

import { SIDES } from "./draft.js";
import { asId, listed } from "./fields.js";
import { isMapping } from "./patches.js";

/** @import { Draft } from "./draft.js" */

const MOST_COPIES = 16;
const IN_OBJECTIVES = ["destroy", "capture", "escape", "protect", "ship"];
const IN_MOTIVES = ["flees_without", "targets"];

/** @param {string} id */
const titleOf = (id) => asId(id).replace(/(^|_)(.)/g, (_, gap, first) => (gap && " ") + first.toUpperCase());
/** @param {Mapping} ship */
const countOf = (ship) => Math.max(1, Math.min(Math.floor(Number(ship.count)) || 1, MOST_COPIES));

/**
 * By entry, the name that its ships share, and then each one's own. It follows the loader, which cannot be asked
 * while an objective names a ship that is half renamed.
 * @param {Draft} draft
 */
export function namesIn(draft) {
  const ships = SIDES.flatMap(draft.ships);
  /** @param {Mapping} ship */
  const given = (ship) => String(ship.name ?? draft.sourceOf(ship)?.keys.name ?? "").trim();
  /** @param {Mapping} ship */
  const usual = (ship) => (given(ship) || ship.base == null ? "" : titleOf(ship.base));
  const taken = ships.filter((ship) => countOf(ship) === 1).map((ship) => asId(given(ship)));
  /** @param {string} stem */
  const next = (stem) => {
    let number = 1;
    while (taken.includes(asId(`${stem} ${number}`))) number++;
    taken.push(asId(`${stem} ${number}`));
    return `${stem} ${number}`;
  };
  /** @param {Mapping} ship @returns {string[]} */
  const namesOf = (ship) => {
    const stem = given(ship) || usual(ship),
      party = ship.name == null ? (draft.sourceOf(ship)?.party ?? []) : [];
    if (party.length) return ["", ...party];
    if (!stem) return ["", ...(draft.sheet.preview?.ships ?? []).flatMap(own(ship))];
    const isAlone = countOf(ship) === 1 && (given(ship) || ships.filter((each) => usual(each) === stem).length === 1);
    return isAlone ? [stem, stem] : [stem, ...Array.from({ length: countOf(ship) }, () => next(stem))];
  };
  /** @type {(ship: Mapping) => (card: Server.Card, index: number) => string[]} */
  const own = (ship) => (card, index) => (draft.berths[index]?.ship === ship ? [card.name] : []);
  return new Map(ships.map((ship) => [ship, namesOf(ship)]));
}

/** Those by which an objective or a motive can name a side's ships. @param {Draft} draft @param {Side} side */
export function namesOfSide(draft, side) {
  const names = namesIn(draft);
  /** @param {Mapping} ship */
  const offered = (ship) => (names.get(ship) ?? []).slice(names.get(ship)?.length === 2 ? 1 : 0);
  return [...new Set(draft.ships(side).flatMap(offered))].filter(Boolean);
}

/** Each mapping and key under which ships are named. @param {Draft} draft @returns {[Mapping, string][]} */
function mentions(draft) {
  /** @type {(holders: Typed[], keys: string[]) => [Mapping, string][]} */
  const under = (holders, keys) =>
    holders.filter(isMapping).flatMap((holder) => keys.flatMap((key) => (key in holder ? [[holder, key]] : [])));
  return SIDES.flatMap((side) => [
    ...under(listed(draft.document[side].objective), IN_OBJECTIVES),
    ...under([draft.document[side], ...draft.ships(side)], IN_MOTIVES),
  ]);
}

/**
 * Each mention is tied to its ship, not to the name, so a name that passes through another's takes nothing with it.
 * @param {Draft} draft
 * @returns {() => boolean} To call after each change. It gives whether it changed a mention.
 */
export function nameFollower(draft) {
  /** @typedef {{ text: string, ship: Mapping, place: number }} Tie */
  /** @type {WeakMap<Mapping, Record<string, Tie[]>>} */
  const ties = new WeakMap();
  return () => {
    const names = namesIn(draft);
    let hasChanged = false;
    /** @param {string} text @returns {Tie[]} */
    const tieFor = (text) => {
      const found = [...names].flatMap(([ship, own]) => {
        const place = own.findLastIndex((name) => name && asId(name) === asId(text));
        return place < 0 ? [] : [{ text, ship, place }];
      });
      return found.length === 1 ? found : [];
    };
    for (const [holder, key] of mentions(draft)) {
      const known = [...(ties.get(holder)?.[key] ?? [])].filter((tie) => names.has(tie.ship)),
        /** @type {Tie[]} */ now = [];
      const texts = listed(holder[key]).map((typed) => {
        const old = known.findIndex((tie) => tie.text === String(typed));
        const [tie] = old < 0 ? tieFor(String(typed)) : known.splice(old, 1);
        if (!tie) return typed;
        const own = names.get(tie.ship) ?? [],
          isShared = asId(tie.text) === asId(own[0]),
          name = own[Math.min(tie.place, own.length - 1)];
        const text = isShared || !name || asId(name) === asId(tie.text) ? tie.text : name;
        now.push({ ...tie, text, place: isShared && own.length > 2 ? 0 : tie.place });
        return text === tie.text ? typed : text;
      });
      ties.set(holder, { ...ties.get(holder), [key]: now });
      if (texts.every((text, index) => text === listed(holder[key])[index])) continue;
      holder[key] = Array.isArray(holder[key]) ? texts : texts[0];
      hasChanged = true;
    }
    return hasChanged;
  };
}
