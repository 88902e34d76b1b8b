// The one model of focus and keys.
//
// - Keys are commands, unless the caret is in a text field. Esc leaves a field.
// - A command presses the button that shows it. An open dialog, or else a list of targets, has the keys to itself.
// - A click presses a button without giving it the focus, so Enter never repeats a click.
// - A digit that is typed while a die is asked for goes to that die.

const FIELDS = "textarea, input:not([type=checkbox], [type=radio], [type=range], [type=file])";
const SELF_PRESSING = "button, a, summary";

/** @param {KeyboardEvent} event The keys that it may stand for, likeliest first. */
function namesOf(event) {
  const digit = /^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1];
  if (digit) return [(event.shiftKey ? "Shift+" : "") + digit];
  if (event.key === "=") return ["+"];
  return event.key.length === 1 ? [event.key, event.key.toLowerCase(), event.key.toUpperCase()] : [event.key];
}

/** @param {KeyboardEvent} event @param {HTMLElement} target */
function press(event, target) {
  const scope = document.querySelector("dialog[open]") ?? document.querySelector("[data-keys]");
  const die = (scope ?? document).querySelector("[data-takes-digits]");
  if (die instanceof HTMLInputElement && die !== target && /^\d$/.test(event.key)) return die.focus();
  for (const name of namesOf(event)) {
    const control = (scope ?? document).querySelector(`[aria-keyshortcuts~="${CSS.escape(name)}"]:enabled`);
    if (control instanceof HTMLElement) {
      event.preventDefault();
      if (target.matches("select, input")) target.blur();
      return control.click();
    }
  }
}

/** In a dialog, it then takes a second Esc to close it. @param {Event} event @param {HTMLElement | SVGElement} field */
function leave(event, field) {
  event.preventDefault();
  field.blur();
  field.closest("dialog")?.focus();
}

addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (!(target instanceof HTMLElement || target instanceof SVGElement)) return;
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const isInBattle = !!target.closest(".battle") && !target.closest("dialog");
  const isBonus = target.matches("[data-takes-digits]") && "+-=".includes(key) && !Reflect.get(target, "value");
  const isTyping = (target.matches(FIELDS) && !isBonus) || (target.matches("select, input") && !isInBattle);
  const isLeftFirst = target.matches(`${FIELDS}, select, input:not(dialog *)`) && !target.closest(".roll");
  if (key === "Escape" && isLeftFirst) leave(event, target);
  else if (key === "Enter" && target.matches(SELF_PRESSING)) return;
  else if (!isTyping || key === "Escape") {
    // A list would jump to the entry that starts with the letter.
    if (target.matches("select") && /^\S$/.test(key)) event.preventDefault();
    press(event, /** @type {HTMLElement} */ (target));
  }
});

addEventListener("mousedown", (event) => {
  if (!(event.target instanceof Element && event.target.closest(".playing :is(button, summary)"))) return;
  event.preventDefault();
  const held = document.activeElement;
  if (held instanceof HTMLElement && !held.matches("[data-takes-digits]")) held.blur();
});

/** The keys for the entries of a list. `spare` are the letters that nothing else there uses. */
export const listKeys = (spare = "abcdefghijklnopqrstuvwxyz") => [..."1234567890", ...spare];
