import { get, problemsOf } from "./api.js";
import { BattlePage } from "./battle.js";
import { Builder } from "./builder.js";
import { h, problemList } from "./dom.js";
import { showReview } from "./review.js";
import { showStart } from "./start.js";

/** @type {Record<string, (root: HTMLElement, id: string) => Promise<void>>} */
const PAGES = {
  battle: (root, id) => new BattlePage(root, id).load(),
  review: showReview,
  build: (root) => Builder.resume(root),
  draft: async () => Builder.open(await get("draft")),
};

async function route() {
  const [page, id] = location.hash.slice(1).split("/");
  const root = h(
    "div",
    { id: "page" },
    h("p", { class: "waiting" }, "Opening… A ruleset's first battle takes a minute or two, once."),
  );
  document.body.replaceChildren(root);
  try {
    await (Object.hasOwn(PAGES, page) ? PAGES[page] : showStart)(root, id);
  } catch (error) {
    root.replaceChildren(
      h("main", { class: "start" }, problemList(problemsOf(error)), h("a", { href: "#" }, "Back to the start")),
    );
  }
}

addEventListener("hashchange", route);
route();
