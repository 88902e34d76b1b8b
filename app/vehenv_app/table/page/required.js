/**
 * A value that is only missing if the page has a fault.
 * @template Value
 * @param {Value | null | undefined} value
 */
export function required(value) {
  if (value == null) throw new TypeError("A value that the page needs is missing.");
  return value;
}
