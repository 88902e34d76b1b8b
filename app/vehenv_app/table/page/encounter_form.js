// The builder's form: the encounter's own keys, its sides and ships, its designs, its house rules and its files.

import { download, get, post } from "./api.js";
import { fileButton } from "./choosing.js";
import { button, h, input, labelled, select, titled, words } from "./dom.js";
import { SIDES } from "./draft.js";
import { asId, fold, live, put, squareInput, textArea } from "./fields.js";
import { isMapping } from "./patches.js";
import { houseRules } from "./rules_form.js";
import { shipEditor } from "./ship_form.js";
import { shipStory, sideStory } from "./story_form.js";

/** @import { Builder } from "./builder.js" */

export const PICTURES = ".png,.jpg,.jpeg,.webp,.gif";
const EDGES = [["", "(behind it)"], "north", "east", "south", "west"];

/**
 * @param {Builder} builder
 * @param {Mapping} holder
 * @param {string} prefix Of its keys' paths.
 */
function controlsFor(builder, holder, prefix) {
  /** @param {string} key @returns {(value: string) => void} */
  const edit = (key) => (value) => {
    put(holder, key, value);
    builder.changed();
  };
  /** @param {string} key */
  const named = (key) => ({ "data-id": prefix + key });
  /** @param {string} label @param {string} key @param {Content} control @param {Properties} [properties] */
  const field = (label, key, control, properties) =>
    labelled(label, control, { "data-path": prefix + key, ...properties });
  return {
    /** @param {string} label @param {string} key @param {Properties} [properties] */
    text: (label, key, properties) =>
      field(label, key, input(holder[key], edit(key), { ...named(key), ...properties })),
    /** @param {string} label @param {string} key @param {Choice[]} choices */
    word: (label, key, choices) => field(label, key, select(choices, asId(holder[key] ?? ""), edit(key), named(key))),
    /** @param {string} label @param {string} key */
    prose: (label, key) => field(label, key, textArea(holder[key] ?? "", edit(key), named(key)), { class: "wide" }),
    /** @param {string} label @param {string} key */
    square: (label, key) => field(label, key, squareInput(holder, key, builder.changed, named(key))),
  };
}

/** @param {Builder} builder @param {Side} side @param {Mapping} holder @param {string} path @param {string} usual */
function agentChoice(builder, side, holder, path, usual) {
  const typed = holder.agent,
    own = isMapping(typed) && `${typed.name ?? "its own"} (playbook)`;
  const choices = [["", `(${usual})`], ...builder.ruleset.agents];
  if (typed != null && !builder.ruleset.agents.includes(typed)) choices.push(["own", own || String(typed)]);
  /** @param {string} value */
  const choose = (value) => {
    put(holder, "agent", value === "own" ? typed : value);
    builder.changed();
  };
  const chosen = typed == null || builder.ruleset.agents.includes(typed) ? (typed ?? "") : "own";
  return labelled(
    side === "enemies" ? "crewed by" : "advised by",
    select(choices, chosen, choose, { "data-id": `${path}.agent` }),
    {
      "data-path": `${path}.agent`,
    },
  );
}

/** @param {Builder} builder @param {Mapping} ship */
const editing = ({ ruleset, draft, changed }, ship) => ({
  ruleset,
  ship,
  changed,
  source: () => draft.sourceOf(ship),
  designs: isMapping(draft.document.designs) ? draft.document.designs : {},
});

/** @param {Builder} builder @param {Mapping} ship @param {string} path @param {Content} remove */
function shipFooter(builder, ship, path, remove) {
  /** @param {File[]} files */
  const take = (files) => builder.attach(files, ([name]) => (ship.token = name));
  const drop = () => builder.reshaped(() => delete ship.token);
  return h(
    "div",
    { class: "row ship-footer" },
    ship.from != null && h("small", { "data-path": `${path}.from` }, `From ${ship.from}`),
    h(
      "span",
      { "data-path": `${path}.token` },
      ship.token == null
        ? fileButton("Picture for its token…", take, { accept: PICTURES, class: "quiet" })
        : button(`Drop the picture ${ship.token}`, drop, { class: "quiet" }),
    ),
    remove,
  );
}

/** @param {Builder} builder @param {Side} side @param {Mapping} ship @param {number} index */
function shipCard(builder, side, ship, index) {
  const path = `${side}.ships[${index}]`,
    ships = builder.draft.ships(side);
  const remove = button("Remove", () => builder.reshaped(() => ships.splice(ships.indexOf(ship), 1)), {
    class: "quiet",
    disabled: ships.length === 1,
  });
  const form = shipEditor({
    ...editing(builder, ship),
    path,
    extras: [
      controlsFor(builder, ship, `${path}.`).square("at", "at"),
      agentChoice(builder, side, ship, path, "as its side"),
    ],
    below: shipStory(builder.teller, side, ship, path),
  });
  form.append(shipFooter(builder, ship, path, remove));
  return form;
}

/** @param {Builder} builder */
function partyChoice({ draft, parties }) {
  /** @param {string} id */
  const bring = (id) =>
    draft.save(async () => {
      await post("library/parties/{party_id}/send", { encounter: draft.sheet.id }, { party_id: id });
      return get("library/encounters/{entry_id}", draft.at);
    });
  const choices = [["", "Bring in a party…"], ...parties.map((party) => [party.id, party.name])];
  return parties.length > 0 && select(choices, "", bring, { "aria-label": "Bring in a party" });
}

/** @param {Builder} builder @param {Side} name */
function sideForm(builder, name) {
  const side = builder.draft.document[name],
    bases = Object.keys(builder.ruleset.ships);
  const add = () => builder.reshaped(() => side.ships.push({ base: bases[1] ?? bases[0] }));
  /** @param {File[]} files */
  const addFrom = (files) => builder.attach(files, ([from]) => side.ships.push({ from }));
  return h(
    "section",
    { "aria-label": titled(name), "data-path": name, class: `side ${name}` },
    h("h2", {}, `The ${name}`),
    builder.draft.ships(name).map((ship, index) => shipCard(builder, name, ship, index)),
    h(
      "div",
      { class: "row" },
      button("Add a ship", add, { id: `add ${name}` }),
      fileButton("Add one from a file…", addFrom, { title: "A ship's file, or a Foundry dnd5e vehicle" }),
      name === "players" && [
        partyChoice(builder),
        fileButton("Load a party…", (files) => builder.attach(files), { multiple: true }),
      ],
    ),
    sideStory(builder.teller, name, side),
    h(
      "div",
      { class: "fields" },
      controlsFor(builder, side, `${name}.`).word("home edge", "home_edge", EDGES),
      agentChoice(builder, name, side, name, "ace"),
    ),
  );
}

/** @param {Builder} builder */
function designForms(builder) {
  const designs = Object.entries(builder.draft.document.designs ?? {}).filter(([, each]) => isMapping(each));
  /** @param {[string, Mapping]} design */
  const form = ([id, ship]) => {
    const path = `designs.${id}`;
    const content = () => shipEditor({ ...editing(builder, ship), designs: {}, path, isDesign: true });
    return fold(ship, "design", titled(words(id)), content, { "data-holds": path });
  };
  return designs.length > 0 && h("section", { "aria-label": "Designs" }, h("h2", {}, "Designs"), designs.map(form));
}

/** @param {Builder} builder */
function fileList(builder) {
  const { draft } = builder;
  /** @param {string} name */
  const save = (name) =>
    draft.save(async () => {
      const files = await get("library/encounters/{entry_id}/files", { ...draft.at, name });
      download({ name, text: Uint8Array.from(atob(files[name]), (each) => each.charCodeAt(0)) });
      return null;
    });
  const buttons = () => [
    draft.sheet.files.map((name) => button(`↓ ${name}`, () => save(name), { class: "quiet", title: "Download it" })),
    fileButton("Add files…", (files) => builder.attach(files), { multiple: true }),
  ];
  return h(
    "section",
    { "aria-label": "Files" },
    h("h2", {}, "Files"),
    h(
      "small",
      {},
      "The ships, parties, agents and maps that it names. Keep them beside the encounter if you download it.",
    ),
    live(() => draft.sheet.files, buttons, { class: "row" }),
  );
}

/** @param {Builder} builder */
export function encounterForm(builder) {
  const { ruleset, draft } = builder,
    { text, word, prose } = controlsFor(builder, draft.document, "");
  return [
    h(
      "div",
      { class: "fields heading" },
      text("encounter name", "name", { placeholder: draft.sheet.name }),
      ruleset.scales.length > 0 && word("scale", "scale", ruleset.scales),
      text("feet per square", "feet_per_square", { inputmode: "numeric" }),
      text("round limit", "round_limit", { placeholder: 30, inputmode: "numeric" }),
      prose("your notes", "notes"),
    ),
    SIDES.map((side) => sideForm(builder, side)),
    designForms(builder),
    houseRules(ruleset, draft.document, builder.changed),
    fileList(builder),
  ];
}
