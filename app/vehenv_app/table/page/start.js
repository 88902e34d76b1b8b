import { get, post, problemsOf, rulesets } from "./api.js";
import { Builder } from "./builder.js";
import { verdict } from "./cards.js";
import { button, h, labelled, problemList, redraw, titled } from "./dom.js";

/** @param {File} file @returns {Promise<string>} */
const inBase64 = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onerror = reject;
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.readAsDataURL(file);
  });

/** @param {Server.Saved} battle */
function savedRow(battle) {
  const standing = battle.winner ? verdict(battle.winner) : battle.round ? `Round ${battle.round}` : "";
  const when = new Date(battle.saved * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return h(
    "li",
    {},
    h("a", { href: `#battle/${battle.id}` }, battle.name),
    h("span", {}, [battle.ruleset, standing, when].filter(Boolean).join(" · ")),
  );
}

/** @param {HTMLElement} root */
export async function showStart(root) {
  const [forms, battles] = await Promise.all([rulesets(), get("battles")]);
  const news = h("div");
  const kept = Builder.kept();

  /** @param {() => Promise<Server.Opened>} asking */
  async function open(asking) {
    redraw(news, h("p", {}, "Opening…"));
    try {
      const opened = await asking();
      if (opened.battle) location.hash = `battle/${opened.battle}`;
      else Builder.open(opened);
    } catch (error) {
      redraw(news, problemList(problemsOf(error)));
    }
  }

  /** @param {On<HTMLInputElement>} event */
  async function upload({ target }) {
    const files = Object.fromEntries(
      await Promise.all([...(target.files ?? [])].map(async (file) => [file.name, await inBase64(file)])),
    );
    target.value = "";
    await open(() => post("files", { files }));
  }

  /** @param {Server.RulesetForms} ruleset */
  const column = (ruleset) =>
    h(
      "section",
      {},
      h("h3", {}, titled(ruleset.name)),
      button("Build a new encounter", () => Builder.open({ encounter: Builder.blank(ruleset) }), { class: "primary" }),
      Object.entries(ruleset.encounters).map(([id, notes]) =>
        button(
          [h("b", {}, titled(id.split("/")[1])), h("small", {}, notes)],
          () => open(() => get("encounters/{ruleset}/{name}", { ruleset: ruleset.name, name: id.split("/")[1] })),
          { class: "stock", id },
        ),
      ),
    );

  redraw(
    root,
    h("header", {}, h("h1", {}, "vehenv table")),
    h(
      "main",
      { class: "start" },
      battles.length > 0 && [h("h2", {}, "Saved battles"), h("ul", { class: "saved" }, battles.map(savedRow))],
      kept && h("p", {}, h("a", { href: "#build" }, `Go on setting up ${kept.name ?? "your encounter"}`)),
      h("h2", {}, "Open a file"),
      labelled(
        "An encounter or a saved battle, with any ship and agent files that it names",
        h("input", { type: "file", multiple: true, onchange: upload }),
      ),
      news,
      h("h2", {}, "Or set up a battle"),
      h("div", { class: "columns" }, forms.map(column)),
    ),
  );
}
