// Narrowing an order down, one question at a time: the weapon, then the target, then any part of it.

/** One order, with the group that it is of. @typedef {{ group: Server.Group, choice: Server.Choice }} Option */
/** @typedef {{ label: string, options: Option[] }} Branch */

const MOST_LISTED = 10;

/** @param {Option[]} options @param {(option: Option) => string} labelOf @returns {Branch[]} */
function split(options, labelOf) {
  const labels = [...new Set(options.map(labelOf))];
  return labels.map((label) => ({ label, options: options.filter((each) => labelOf(each) === label) }));
}

/** @param {Server.Group} group */
const weaponOf = (group) => group.ability ?? group.label.replace(/^.*?: /, "");

/** A branch for each weapon's order, or if there are too many, for each verb. @param {Server.Group[]} groups */
export function orderBranches(groups) {
  const options = groups.flatMap((group) => group.choices.map((choice) => ({ group, choice })));
  /** @param {Server.Group} group */
  const standsAlone = (group) =>
    groups.length <= MOST_LISTED || group.ability || groups.filter((each) => each.verb === group.verb).length === 1;
  return split(options, ({ group }) => (standsAlone(group) ? group.label : group.label.split(": ")[0]));
}

/** An area is always shown before it falls, even if there is one place for it. @param {Option[]} options */
export const isSettled = ([first, ...others]) => !others.length && !first.group.area && !first.choice.footprint;

/** The first thing in which some orders differ, and a branch for each answer. @param {Option[]} options */
export function nextQuestion(options) {
  const weapons = split(options, ({ group }) => weaponOf(group));
  if (weapons.length > 1) return { key: "weapon", branches: weapons };
  const keys = [...new Set(options.flatMap(({ choice }) => Object.keys(choice.parts)))].toSorted(
    (one, other) => Number(other === "ship") - Number(one === "ship"),
  );
  const questions = keys.map((key) => ({
    key,
    branches: split(options, ({ choice }) => choice.parts[key] ?? "as usual"),
  }));
  const open = questions.find(({ branches }) => branches.length > 1);
  return open ?? questions[0] ?? { key: "order", branches: weapons };
}

/** @param {Server.Choice} choice */
const worth = ({ damage, healing, chance, harm_to_allies }) =>
  (damage ?? healing ?? chance ?? 1) - (harm_to_allies ?? 0);

/** @param {Option[]} options */
export const bestOf = (options) =>
  options.reduce((one, other) => (worth(other.choice) > worth(one.choice) ? other : one));

/** What the map shows for some orders. @param {Option[]} options @returns {Sights} */
export function sightsOf(options) {
  const { group, choice } = bestOf(options);
  return { name: weaponOf(group), range: group.range, footprint: choice.footprint };
}
