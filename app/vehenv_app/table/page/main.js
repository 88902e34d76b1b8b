import { problemsOf } from "./api.js";
import { BattlePage } from "./battle.js";
import { Builder } from "./builder.js";
import { h, problemList } from "./dom.js";
import { jobBar } from "./jobs.js";
import { showReview } from "./review.js";
import { showStart } from "./start.js";

/** @type {Record<string, (root: HTMLElement, id: string, left: AbortSignal) => Promise<void>>} */
const PAGES = {
  battle: (root, id) => new BattlePage(root, id).load(),
  review: showReview,
  build: Builder.open,
};

const bar = jobBar();
let visit = new AbortController();

async function route() {
  visit.abort();
  visit = new AbortController();
  const [page, id] = location.hash.slice(1).split("/");
  const root = h("div", { id: "page" }, h("p", { class: "waiting" }, "Opening…"));
  document.body.replaceChildren(root, bar);
  try {
    await (id && Object.hasOwn(PAGES, page) ? PAGES[page](root, id, visit.signal) : showStart(root, page, id));
  } catch (error) {
    root.replaceChildren(
      h("main", { class: "start" }, problemList(problemsOf(error)), h("a", { href: "#" }, "Back to the start")),
    );
  }
}

addEventListener("hashchange", route);
route();
