const token = new URLSearchParams(location.search).get("token");

export class Refused extends Error {
  constructor(status, problems) {
    super(problems.map((problem) => problem.text).join("\n"));
    Object.assign(this, { status, problems });
  }
}

async function request(path, options) {
  const headers = { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) };
  const response = await fetch(`api/${path}`, { headers, ...options }).catch(() => {
    throw new Refused(0, [{ text: "The table does not answer. Start `vehenv table` again; the battle is saved." }]);
  });
  const answer = await response.json().catch(() => ({}));
  if (!response.ok)
    throw new Refused(response.status, answer.problems ?? [{ text: `The table failed (${response.status}).` }]);
  return answer;
}

export const get = (path, query) => request(query ? `${path}?${new URLSearchParams(query)}` : path);
export const post = (path, body, options) => request(path, { method: "POST", body: JSON.stringify(body), ...options });

/** What to show for an error. Anything but a refusal is a fault of the page. */
export function problemsOf(error) {
  if (error instanceof Refused) return error.problems;
  throw error;
}

export function download({ name, text }) {
  const link = Object.assign(document.createElement("a"), {
    download: name,
    href: URL.createObjectURL(new Blob([text])),
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

let catalogue;
export const rulesets = async () => (catalogue ??= await get("rulesets"));
