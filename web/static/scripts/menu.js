// The menu, and inviting another device.
import { api, live } from "./api.js";
import { leave, moveTokens } from "./corrections.js";
import { button, closeDialog, confirmed, dialog, h } from "./dom.js";
import { qrCode } from "./invitation.js";
import { facts, language, speak, t } from "./language.js";
import { askTurn } from "./mends.js";
import { prefer, preference } from "./preferences.js";
import { offerRecording } from "./recording.js";

async function invite() {
  const { code, addresses } = await api("GET", "/access");
  const newKey = () => confirmed(t("Every other device will have to join again."), t("Change the key"), () => api("POST", "/access/change").then(invite));
  const { image, caption, other } = qrCode(addresses, {}, t("QR code to join the table"));
  dialog(t("Invite a device"), image, caption,
    addresses.filter((address) => address.includes(".local:")).map((address) => h("p.caption", address)),
    other,
    code ? [h("p.code", code), button(t("Change the key"), newKey, { id: "change-key" })] : h("p.caption", t("Anyone on this network may join.")));
}

function fullScreenButton() {
  // Before iOS 16.4 an iPad has only the prefixed names, and an iPhone has neither.
  const page = document.documentElement;
  const enter = page.requestFullscreen ?? page.webkitRequestFullscreen;
  const isFull = Boolean(document.fullscreenElement ?? document.webkitFullscreenElement);
  function toggle() {
    closeDialog();
    return isFull ? (document.exitFullscreen ?? document.webkitExitFullscreen).call(document) : enter.call(page);
  }
  return enter && button(t("Full screen"), toggle, { id: "full-screen", "aria-pressed": isFull });
}

export function openMenu(redraw) {
  const state = live.state;
  const link = (hash, label) => h("a.button", { href: `#${hash}`, onclick: closeDialog }, label);
  const toggle = (name, label) => button(label, (event) => {
    prefer(name, !preference(name));
    event.target.setAttribute("aria-pressed", preference(name));
    redraw();
  }, { id: `toggle-${name}`, "aria-pressed": preference(name) });
  const paused = state?.camera.condition === "paused";
  dialog(t("Menu"),
    h("nav.grid",
      state && [link("", t("Table")), link(`game/${state.id}`, t("Round log"))],
      link("new", t("New game")), link("history", t("History and stakes")), link("rules", t("How to play")), link("camera", t("Camera")),
      button(t("Invite a device"), invite, { id: "invite" }),
      button(t("Save the last two minutes"), offerRecording, { id: "recording" })),
    state?.to_play && [h("h3", t("This game")), h("div.grid",
      button(t("Move tokens"), () => moveTokens(live.state), { id: "move-tokens" }),
      button(t("Whose turn is it?"), () => askTurn(live.state), { id: "turn" }),
      button(t("A player leaves"), () => leave(live.state), { id: "leave" }),
      button(paused ? t("Resume the camera") : t("Pause the camera"), () => (closeDialog(), api("PUT", "/camera", { paused: !paused }))))],
    h("h3", t("This device")),
    h("div.row", toggle("sound", t("Sound")), toggle("voice", t("Spoken calls")), toggle("odds", t("Odds")), fullScreenButton()),
    h("div.row", Object.entries(facts.languages).map(([code, name]) => button(name, () => speak(code), { lang: code, "aria-pressed": code === language }))),
    matchMedia("(hover: hover)").matches && h("p.soft", t("Keys: 1 to 6 enter dice, space stands, N is the next player, U undoes, R redoes.")));
}
