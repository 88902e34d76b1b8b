const token = new URLSearchParams(location.search).get("token");

export class Refused extends Error {
  /** @param {number} status @param {Problem[]} problems */
  constructor(status, problems) {
    super(problems.map((problem) => problem.text).join("\n"));
    this.status = status;
    this.problems = problems;
  }
}

/**
 * Parameters fill the route's braces, and the rest become its query.
 * @param {string} route
 * @param {Record<string, unknown>} parameters
 */
function address(route, parameters = {}) {
  const query = new URLSearchParams();
  let path = route;
  for (const [name, value] of Object.entries(parameters)) {
    if (route.includes(`{${name}}`)) path = path.replace(`{${name}}`, encodeURIComponent(String(value)));
    else query.set(name, String(value));
  }
  return String(query) ? `${path}?${query}` : path;
}

/** @param {string} path @param {RequestInit} [options] */
async function request(path, options) {
  const headers = { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) };
  const response = await fetch(`api/${path}`, { headers, ...options }).catch(() => {
    throw new Refused(0, [{ text: "The table does not answer. Start `vehenv table` again; nothing is lost." }]);
  });
  const answer = await response.json().catch(() => ({}));
  if (!response.ok)
    throw new Refused(response.status, answer.problems ?? [{ text: `The table failed (${response.status}).` }]);
  return answer;
}

/**
 * @template {keyof Server.Gets} Route
 * @param {Route} route
 * @param {Server.Gets[Route]["parameters"]} [parameters]
 * @returns {Promise<Server.Gets[Route]["answer"]>}
 */
export const get = (route, parameters) => request(address(route, parameters));

/**
 * @template {keyof Server.Posts} Route
 * @param {Route} route
 * @param {Server.Posts[Route]["body"]} body
 * @param {Server.Posts[Route]["parameters"]} [parameters]
 * @param {RequestInit} [options]
 * @returns {Promise<Server.Posts[Route]["answer"]>}
 */
export const post = (route, body, parameters, options) =>
  request(address(route, parameters), { method: "POST", body: JSON.stringify(body), ...options });

/**
 * What to show for an error. Anything but a refusal is a fault of the page.
 * @param {unknown} error
 */
export function problemsOf(error) {
  if (error instanceof Refused) return error.problems;
  throw error;
}

/** @param {{ name: string, text: BlobPart }} file */
export function download({ name, text }) {
  const link = Object.assign(document.createElement("a"), {
    download: name,
    href: URL.createObjectURL(new Blob([text])),
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @type {Server.RulesetForms[] | undefined} */
let catalogue;
export const rulesets = async () => (catalogue ??= await get("rulesets"));
