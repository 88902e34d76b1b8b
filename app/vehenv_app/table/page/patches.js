// Finding what the forms have changed in a document, and taking in a new one without losing what is still the same.

/** @type {WeakMap<object, object>} The live mapping or list that each part of a snapshot was copied from. */
const originals = new WeakMap();

/** @param {Typed} value @returns {value is Mapping} */
export const isMapping = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @param {Typed} live @returns {Typed} */
export function snapshot(live) {
  if (typeof live !== "object" || live === null) return live;
  const copy = Array.isArray(live)
    ? live.map(snapshot)
    : Object.fromEntries(Object.entries(live).map(([key, each]) => [key, snapshot(each)]));
  originals.set(copy, live);
  return copy;
}

/**
 * An item is known by its identity, so that the comments of its neighbours stay with them when it goes.
 * @param {Typed[]} before
 * @param {Typed[]} now
 * @param {Path} path
 */
function listPatches(before, now, path) {
  /** @param {Typed} old @param {Typed} item */
  const isSame = (old, item) => (originals.get(old) ?? old) === item;
  const kept = [...before],
    /** @type {Patch[]} */ patches = [];
  for (let index = 0; index < Math.max(kept.length, now.length); ) {
    const isPair = index < kept.length && index < now.length && isSame(kept[index], now[index]);
    if (!isPair && kept.length > now.length) {
      patches.push({ op: "remove", path: [...path, index] });
      kept.splice(index, 1);
      continue;
    }
    const isReplaced = index < kept.length && !now.some((item) => isSame(kept[index], item));
    if (!isPair && !isReplaced && kept.length < now.length) {
      patches.push({ op: "insert", path: [...path, index], value: now[index] });
      kept.splice(index, 0, null);
    } else patches.push(...patchesBetween(kept[index], now[index], [...path, index]));
    index++;
  }
  return patches;
}

/**
 * @param {Typed} before A snapshot.
 * @param {Typed} now
 * @param {Path} path
 * @returns {Patch[]}
 */
export function patchesBetween(before, now, path = []) {
  if (Array.isArray(before) && Array.isArray(now)) return listPatches(before, now, path);
  if (!(isMapping(before) && isMapping(now))) {
    const isSame = typeof before !== "object" && typeof now !== "object" && String(before) === String(now);
    return isSame || before === now ? [] : [{ op: "set", path, value: now }];
  }
  /** @type {(key: string) => Patch[]} */
  const ofKey = (key) => {
    if (now[key] === undefined) return before[key] === undefined ? [] : [{ op: "remove", path: [...path, key] }];
    if (before[key] === undefined) return [{ op: "set", path: [...path, key], value: now[key] }];
    return patchesBetween(before[key], now[key], [...path, key]);
  };
  return [...new Set([...Object.keys(now), ...Object.keys(before)])].flatMap(ofKey);
}

/**
 * `wanted`, made of the mappings and lists of `live` where it can be. Open sections are known by those.
 * @param {Typed} live
 * @param {Typed} wanted
 * @returns {Typed}
 */
export function merged(live, wanted) {
  if (Array.isArray(live) && Array.isArray(wanted)) {
    /** @param {Typed} item */
    const twin = (item) => live.find((each) => isMapping(each) && !patchesBetween(each, item).length);
    const pool = live.length === wanted.length ? [...live] : wanted.map(twin);
    const items = wanted.map((item, index) => (pool.indexOf(pool[index]) === index ? merged(pool[index], item) : item));
    live.splice(0, live.length, ...items);
    return live;
  }
  if (!(isMapping(live) && isMapping(wanted))) return wanted;
  for (const key of Object.keys(live)) if (!Object.hasOwn(wanted, key)) delete live[key];
  for (const [key, each] of Object.entries(wanted)) live[key] = merged(Object.hasOwn(live, key) && live[key], each);
  return live;
}
