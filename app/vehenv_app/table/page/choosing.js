// Letting the GM choose files.

import { Refused } from "./api.js";
import { h } from "./dom.js";

/** A request holds 48 MiB, and base 64 takes four bytes for three. */
const MOST_MEGABYTES = 35;

/** @param {File} file @returns {Promise<string>} */
const inBase64 = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onerror = () => reject(new Refused(400, [{ text: `${file.name} cannot be read.` }]));
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.readAsDataURL(file);
  });

/** By name, as the table takes them. @param {File[]} files @returns {Promise<Record<string, string>>} */
export async function encoded(files) {
  if (files.reduce((bytes, file) => bytes + file.size, 0) > MOST_MEGABYTES * 2 ** 20) {
    const text = `The page takes up to ${MOST_MEGABYTES} MB at a time. Export a map at a smaller size, or name it in the encounter's file and open that with \`vehenv table FILE\`.`;
    throw new Refused(413, [{ text }]);
  }
  return Object.fromEntries(await Promise.all(files.map(async (file) => [file.name, await inBase64(file)])));
}

/**
 * @param {string} label
 * @param {(files: File[]) => unknown} take
 * @param {Properties} properties Such as `multiple`, `accept`, and a `class` for the button.
 */
export function fileButton(label, take, { class: kind = "", ...properties } = {}) {
  /** @param {On<HTMLInputElement>} event */
  const onchange = ({ target }) => {
    const files = [...(target.files ?? [])];
    target.value = "";
    if (files.length) take(files);
  };
  return h("label", { class: `button file ${kind}` }, label, h("input", { type: "file", onchange, ...properties }));
}

/** Listeners for an element on which files can be dropped. @param {(files: File[]) => unknown} take */
export const dropping = (take) => ({
  /** @param {DragEvent} event */
  ondragover: (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
  /** @param {DragEvent} event */
  ondrop(event) {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    take([...event.dataTransfer.files]);
  },
});
