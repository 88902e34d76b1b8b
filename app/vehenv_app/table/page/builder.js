// The page that sets up a battle. It edits an encounter of the library, which is saved and checked as it is typed.

import { download, get, post, problemsOf, rulesets } from "./api.js";
import { dropping, encoded } from "./choosing.js";
import { button, h, problemList, redraw, titled } from "./dom.js";
import { Draft } from "./draft.js";
import { encounterForm } from "./encounter_form.js";
import { placeProblems, refresh } from "./fields.js";
import { MapEditor } from "./map_editor.js";
import { prepButtons } from "./prep.js";
import { required } from "./required.js";
import { roster } from "./roster.js";
import { nameFollower, namesOfSide } from "./ship_names.js";
import { themeButton } from "./theme.js";

const STATES = { saved: "Saved", saving: "Saving…", unsaved: "Not saved yet" };

/** @param {string} name @param {string[]} taken @returns {string} */
function unusedName(name, taken, number = 1) {
  const tried = number > 1 ? name.replace(/(\.[^.]*)?$/, (ending) => ` ${number}${ending}`) : name;
  return taken.some((each) => each.toLowerCase() === tried.toLowerCase()) ? unusedName(name, taken, number + 1) : tried;
}

export class Builder {
  /** @type {Set<string>} */
  #opened = new Set();
  #form = h("div", { class: "form" });
  #news = h("div", { class: "news" });
  #roster = h("div", { class: "roster" });
  #title = h("h1");
  #state = h("small", { class: "saved", "data-state": "saved" });
  #undo = button("Undo", () => this.draft.step("undo"), { title: "Ctrl+Z" });
  #redo = button("Redo", () => this.draft.step("redo"), { title: "Ctrl+Shift+Z" });
  #startButton = button("Start the battle", () => this.#start(), { class: "primary" });

  /** @param {HTMLElement} root @param {string} id @param {AbortSignal} left */
  static async open(root, id, left) {
    const [draft, forms, rows] = await Promise.all([Draft.open(id), rulesets(), get("library")]);
    const ruleset = required(forms.find((each) => each.name === draft.sheet.ruleset));
    const parties = rows.filter(
      (row) => row.kind === "parties" && row.shelf === "current" && row.ruleset === ruleset.name,
    );
    if (!left.aborted) new Builder(root, ruleset, draft, parties).#listen(left);
  }

  /** @param {HTMLElement} root @param {Server.RulesetForms} ruleset @param {Draft} draft @param {Server.Row[]} parties */
  constructor(root, ruleset, draft, parties) {
    this.root = root;
    this.ruleset = ruleset;
    this.draft = draft;
    this.parties = parties;
    this.followNames = nameFollower(draft);
    this.map = new MapEditor(this, this.#news);
    /** @type {import("./story_form.js").Teller} */
    this.teller = {
      ruleset,
      names: (side) => namesOfSide(draft, side),
      changed: this.changed,
      pickSquare: (take) => this.map.pickSquare(take),
    };
    redraw(
      root,
      h(
        "header",
        { class: "builder-header" },
        h("a", { href: "#" }, "← Library"),
        this.#title,
        h("span", { class: "chip" }, titled(ruleset.name)),
        this.#state,
        h(
          "nav",
          {},
          h("span", { class: "row" }, this.#undo, this.#redo),
          h("span", { class: "row" }, prepButtons(ruleset, draft)),
          h("span", { class: "row" }, button("Download", this.#download, { title: "As a file" }), themeButton()),
          this.#startButton,
        ),
      ),
      h(
        "main",
        { class: "builder", ...dropping((files) => this.attach(files)) },
        this.#form,
        h("div", { class: "preview" }, this.map.element, this.#roster),
      ),
    );
    draft.onState = () => this.#drawState();
    draft.onSheet = (isNew) => this.#draw(isNew);
    this.#draw(true);
  }

  /** @param {AbortSignal} signal */
  #listen(signal) {
    /** @param {KeyboardEvent} event */
    const onKey = (event) => {
      const key = event.key.toLowerCase();
      if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || document.querySelector("dialog[open]"))
        return;
      event.preventDefault();
      this.draft.step(key === "y" || event.shiftKey ? "redo" : "undo");
    };
    addEventListener("keydown", onKey, { signal });
    document.addEventListener("visibilitychange", () => document.hidden || this.draft.refresh(), { signal });
    addEventListener("encounter changed", this.draft.refresh, { signal });
    signal.addEventListener("abort", () => this.draft.close());
  }

  /** The forms call this after each change. */
  changed = () => {
    this.followNames();
    refresh(this.#form);
    this.draft.changed();
  };

  /** For a change after which a name stands for other ships than it did. */
  untieNames() {
    this.followNames = nameFollower(this.draft);
  }

  /** For a change that the forms must be drawn again for. @param {() => unknown} change */
  reshaped(change) {
    change();
    this.changed();
    this.#drawDocument();
  }

  /**
   * Files are sent once, and the document then names them. Without `use`, any party among them is brought in.
   * @param {File[]} files
   * @param {(names: string[]) => unknown} [use] Given the files' names, which differ from those of any kept before.
   */
  async attach(files, use) {
    redraw(this.#news, h("p", { role: "status" }, `Reading ${files.map((file) => file.name).join(", ")}…`));
    try {
      const kept = use ? files.map((file) => new File([file], unusedName(file.name, this.draft.sheet.files))) : files;
      if ((await this.draft.attach(await encoded(kept), !use)) && use)
        this.reshaped(() => use(kept.map(({ name }) => name)));
    } catch (error) {
      this.show(problemsOf(error));
    }
  }

  /** @param {Problem[]} problems @param {Content} [more] */
  show(problems, more) {
    const elsewhere = placeProblems(this.root, problems);
    const find = () => this.root.querySelector(".misfit")?.scrollIntoView({ block: "center" });
    const marked =
      problems.length > elsewhere.length ? [{ text: "Something needs mending. It is saved as it is." }] : [];
    redraw(
      this.#news,
      problemList([...elsewhere, ...marked]),
      marked.length > 0 && button("Show me", find, { class: "link" }),
      more,
    );
  }

  #drawState() {
    const { sheet, state } = this.draft;
    redraw(this.#title, String(this.draft.document.name ?? sheet.name));
    redraw(this.#state, STATES[state]);
    this.#state.dataset.state = state;
    this.#undo.disabled = !sheet.can_undo && state === "saved";
    this.#redo.disabled = !sheet.can_redo;
  }

  #drawDocument() {
    const { scrollTop } = this.#form;
    redraw(this.#form, encounterForm(this));
    this.#form.scrollTop = scrollTop;
    redraw(this.#roster, roster(this.draft, this.#opened));
    this.map.draw(true);
  }

  /** @param {boolean} isNew Whether the document has been replaced. */
  #draw(isNew) {
    const { draft } = this;
    if (isNew) {
      this.untieNames();
      this.#drawDocument();
    }
    if (this.followNames()) draft.changed();
    refresh(this.root);
    this.map.draw(false);
    this.#drawState();
    const notes = draft.sheet.preview?.warnings ?? [];
    this.show(
      [...draft.refusal, ...draft.sheet.problems],
      [
        draft.state === "unsaved" && button("Drop what is not saved", () => draft.revert(), { class: "link" }),
        draft.wasOvertaken &&
          h("p", { role: "status" }, "Another tab had changed this encounter. Undo brings back its version."),
        this.#wasDownloaded &&
          draft.sheet.files.length > 0 &&
          h("p", { role: "status" }, `Keep these beside it: ${draft.sheet.files.join("; ")}. They are under “Files”.`),
        notes.map((text) => h("p", { class: "notes" }, `Note: ${text}.`)),
      ],
    );
  }

  #wasDownloaded = false;
  #download = () =>
    this.draft.save(async () => {
      download(await get("library/encounters/{entry_id}/file", this.draft.at));
      this.#wasDownloaded = true;
      return null;
    });

  async #start() {
    this.#startButton.disabled = true;
    await this.draft.save(async () => {
      if (this.draft.sheet.problems.length) return null;
      redraw(this.#news, h("p", { role: "status" }, "Starting…"));
      location.hash = `battle/${(await post("library/encounters/{entry_id}/start", {}, this.draft.at)).id}`;
      return null;
    });
    this.#startButton.disabled = false;
    this.root.querySelector(".misfit, .problems p")?.scrollIntoView({ block: "center" });
  }
}
