// Light or dark. It follows the device until someone chooses.

import { button } from "./dom.js";

const KEPT = "vehenv theme";
const device = matchMedia("(prefers-color-scheme: dark)");

function apply() {
  document.documentElement.dataset.theme = localStorage.getItem(KEPT) ?? (device.matches ? "dark" : "light");
}

function toggle() {
  localStorage.setItem(KEPT, document.documentElement.dataset.theme === "dark" ? "light" : "dark");
  apply();
}

export const themeButton = () => button("◐", toggle, { "aria-label": "Light or dark", title: "Light or dark" });

device.addEventListener("change", apply);
apply();
