// The players' screens: which battle they show, and the link to them.

import { get, post } from "./api.js";
import { button, dialog, h, redraw } from "./dom.js";

/** A button that says whether the players see this battle, and opens the choice. @param {string} id */
export function screenButton(id) {
  const opener = button("Players' screen", open, { key: "/", capless: true, class: "screen" });
  /** @param {Server.Screen} screen */
  function tell({ battle }) {
    opener.classList.toggle("live", battle === id);
    redraw(opener, battle === id ? "Players see this" : "Not shown to players");
    return battle;
  }

  async function open() {
    const [{ players, others, qr }, shown] = await Promise.all([get("links"), get("screen").then(tell)]);
    /** @param {string | null} battle */
    const show = async (battle) => {
      tell(await post("screen", { battle }));
      box.close();
    };
    /** @param {string} link */
    const linked = (link) => h("p", {}, h("a", { href: link, target: "_blank" }, link));
    const box = dialog(
      "The players' screen",
      h("p", {}, shown === id ? "They see this battle." : shown ? "They see another battle." : "They see no battle."),
      h(
        "div",
        { class: "row" },
        button(shown === id ? "Keep showing this battle" : "Show them this battle", () => show(id), {
          class: "primary",
        }),
        button("Show nothing", () => show(null)),
      ),
      qr && h("img", { src: qr, alt: "QR code of the players' link", class: "qr" }),
      linked(players),
      others.length > 0 && [
        h("small", {}, "If a phone cannot open that, it is on another of this computer's networks:"),
        others.map(linked),
      ],
      !qr &&
        h("small", {}, "Only this computer can open it. For phones, start the table with: vehenv table --host 0.0.0.0"),
    );
  }

  const refresh = () =>
    opener.isConnected ? get("screen").then(tell, () => {}) : removeEventListener("focus", refresh);
  addEventListener("focus", refresh);
  get("screen").then(tell, () => {});
  return opener;
}
