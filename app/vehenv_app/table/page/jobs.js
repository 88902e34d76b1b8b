// The table's one job of game prep. It runs whatever page is open, so every page can show it.

import { download, get, post, problemsOf } from "./api.js";
import { button, dialog, h, problemList, redraw } from "./dom.js";
import { required } from "./required.js";

const POLL_MS = 300;

/** @type {Server.Job | null} */
let job = null;
/** @type {number | undefined} */
let timer;
const news = new EventTarget();

/** @param {Server.Job | null} latest */
export function watch(latest) {
  job = latest;
  news.dispatchEvent(new Event("job"));
  clearTimeout(timer);
  if (latest?.state !== "running") return;
  timer = setTimeout(async () => {
    const answer = await get("jobs/{job_id}", { job_id: required(latest.id) }).catch((error) => ({
      ...latest,
      state: /** @type {const} */ ("failed"),
      problems: problemsOf(error).map((each) => each.text),
    }));
    if (job === latest) watch(answer);
  }, POLL_MS);
}

/** @param {Server.Job} which @param {"cancel" | "dismiss"} action */
async function end(which, action) {
  const answer = await post(`jobs/{job_id}/${action}`, {}, { job_id: required(which.id) }).catch((error) => {
    problemsOf(error);
    return null;
  });
  if (job?.id === which.id) watch(answer);
}

/** @param {Server.Job} which */
const titleOf = ({ errand }) => `${errand.task}: ${errand.subject}`;

/** @param {Server.Job} which @param {HTMLElement} problems */
async function adopt(which, problems) {
  const { entry, revision } = which.errand,
    text = required(which.product?.files)[0].text;
  try {
    await post(
      "library/encounters/{entry_id}/enemies",
      { revision: required(revision), text },
      { entry_id: required(entry) },
    );
  } catch (error) {
    return redraw(problems, problemList(problemsOf(error)));
  }
  problems.closest("dialog")?.close();
  dispatchEvent(new Event("encounter changed"));
  location.hash = `build/${entry}`;
}

/** @param {Server.Job} which */
function outcome(which) {
  if (which.state === "cancelled") return h("p", { role: "status" }, "Cancelled.");
  if (!which.product) return problemList(which.problems?.map((text) => ({ text })));
  const { lines, page, files = [] } = which.product,
    problems = h("div");
  return [
    h(
      "div",
      { class: "row" },
      which.errand.entry && !page && button("Use these enemies", () => adopt(which, problems), { class: "primary" }),
      page && h("a", { href: `reports/${which.id}`, target: "_blank", class: "button primary" }, "Open the page"),
      [page, ...files].map((file) => file && button(`Download ${file.name}`, () => download(file))),
    ),
    problems,
    h(
      "div",
      { class: "result", role: "status", tabindex: 0 },
      lines.map((line) => h("p", { class: `depth-${line.search(/\S|$/) / 2}` }, line.trim())),
    ),
  ];
}

/**
 * Show the job in an element. Its buttons last while it runs, so that a click on one is never lost to a redraw.
 * @param {HTMLElement} element
 * @param {(which: Server.Job) => Content} finished
 * @param {AbortSignal} [signal]
 */
function follow(element, finished, signal) {
  const stage = h("span", { role: "status" }),
    bar = h("progress", { "aria-label": "Progress" });
  let shown = "";
  const draw = () => {
    const which = job,
      now = `${which?.id} ${which?.state} ${which?.is_dismissed}`;
    [stage.textContent, bar.value] = [which?.stage ?? "", which?.share ?? 0];
    if (now === shown) return;
    shown = now;
    if (which?.state !== "running") return redraw(element, which && finished(which));
    const cancel = button("Cancel", () => end(which, "cancel"));
    redraw(element, h("div", { class: "row" }, h("b", {}, titleOf(which)), bar, stage, cancel));
  };
  news.addEventListener("job", draw, { signal });
  draw();
}

/**
 * Progress, and then what was made. Closing the dialog leaves the job running, and puts a finished one away.
 * @param {HTMLDialogElement} box
 * @param {HTMLElement} element
 * @param {(which: Server.Job) => boolean} isOwn
 */
export function showJobIn(box, element, isOwn) {
  const closed = new AbortController();
  follow(element, (which) => isOwn(which) && outcome(which), closed.signal);
  addEventListener("hashchange", () => closed.abort(), { signal: closed.signal });
  box.addEventListener("close", () => {
    closed.abort();
    if (job && isOwn(job) && job.state !== "running") end(job, "dismiss");
  });
}

/** A strip that stays at the foot of every page while a job runs, and until what it made has been seen. */
export function jobBar() {
  const element = h("aside", { class: "job-bar", "aria-label": "Game prep" });
  /** @param {Server.Job} which */
  const show = (which) => {
    const content = h("div", { class: "job" });
    showJobIn(dialog(titleOf(which), content), content, (each) => each.id === which.id);
  };
  /** @param {Server.Job} which */
  const finished = (which) =>
    which.state !== "cancelled" &&
    !which.is_dismissed &&
    h(
      "div",
      { class: "row" },
      h("b", {}, titleOf(which)),
      h("span", { role: "status" }, which.product ? "is ready." : "failed."),
      button("Show", () => show(which), { class: "primary" }),
      button("Dismiss", () => end(which, "dismiss"), { class: "quiet" }),
    );
  follow(element, finished);
  get("jobs").then((latest) => job || watch(latest), problemsOf);
  return element;
}
