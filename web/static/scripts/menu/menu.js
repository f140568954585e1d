// The menu, and inviting another device.
import { api, live } from "../common/api.js";
import { button, closeDialog, closingOnSuccess, confirmed, dialog, h, refill } from "../common/dom.js";
import { qrCode } from "../common/invitation.js";
import { facts, language, speak, t } from "../common/language.js";
import { prefer, preference } from "../common/preferences.js";
import { correctStake } from "../new-game/stakes.js";
import { askHoldings } from "./holdings.js";
import { join, leave, moveTokens } from "./overrides.js";
import { offerRecording } from "./recording.js";

const INVITATION_MS = 2000;

async function invite() {
  const content = h("div.stack");
  const newKey = () =>
    confirmed(t("Every other device will have to join again."), t("Change the key"), () =>
      api("POST", "/access/change").then(invite),
    );
  function draw(access) {
    refill(content, access, () => {
      const { code, addresses } = access;
      const { image, caption, other } = qrCode(addresses, {}, t("QR code to join the table"));
      const named = addresses.filter((address) => address.includes(".local:")).map((address) => h("p.caption", address));
      const key = code
        ? [h("p.code", code), button(t("Change the key"), newKey, { id: "change-key" })]
        : h("p.caption", t("Anyone on this network may join."));
      return [image, caption, named, other, key];
    });
  }
  draw(await api("GET", "/access"));
  dialog(t("Invite a device"), content);
  // Another device may change the key, or the network may change.
  const timer = setInterval(
    () => (content.isConnected ? api("GET", "/access").then(draw, () => {}) : clearInterval(timer)),
    INVITATION_MS,
  );
}

function fullScreenButton() {
  // Before iOS 16.4 an iPad has only the prefixed names, and an iPhone has neither.
  /** @type {any} */
  const [page, whole] = [document.documentElement, document];
  const enter = page.requestFullscreen ?? page.webkitRequestFullscreen;
  const isFull = Boolean(whole.fullscreenElement ?? whole.webkitFullscreenElement);
  function toggle() {
    closeDialog();
    return isFull ? (whole.exitFullscreen ?? whole.webkitExitFullscreen).call(document) : enter.call(page);
  }
  return enter && button(t("Full screen"), toggle, { id: "full-screen", "aria-pressed": isFull });
}

export function openMenu(redraw) {
  const state = live.state;
  const link = (hash, label) => h("a.button", { href: `#${hash}`, onclick: closeDialog }, label);
  const isOn = (name) => preference(name, name === "sound");
  const about = (label, open, id) => button(label, () => live.state && open(live.state), { id });
  const toggle = (name, label) =>
    button(
      label,
      (event) => {
        prefer(name, !isOn(name));
        event.target.setAttribute("aria-pressed", isOn(name));
        redraw();
      },
      { id: `toggle-${name}`, "aria-pressed": isOn(name) },
    );
  const paused = state?.camera.condition === "paused";
  dialog(
    t("Menu"),
    h(
      "nav.grid",
      state && [link("", t("Table")), link(`game/${state.id}`, t("Round log"))],
      link("new", t("New game")),
      link("history", t("History and stakes")),
      link("rules", t("How to play")),
      link("camera", t("Camera")),
      button(t("Invite a device"), invite, { id: "invite" }),
      button(t("Save the last two minutes"), offerRecording, { id: "recording" }),
    ),
    state && [
      h("h3", t("This game")),
      h(
        "div.grid",
        about(t("Who holds what?"), askHoldings, "holdings"),
        about(t("Move tokens"), moveTokens, "move-tokens"),
        about(t("The stake"), correctStake, "stake"),
        state.to_play && [
          state.phase === "first" && about(t("A player joins"), join, "join"),
          about(t("A player leaves"), leave, "leave"),
          button(paused ? t("Resume the camera") : t("Pause the camera"), () =>
            closingOnSuccess(() => api("PUT", "/camera", { paused: !paused })),
          ),
        ],
      ),
    ],
    h("h3", t("This device")),
    h("div.row", toggle("sound", t("Sound")), toggle("voice", t("Spoken calls")), toggle("odds", t("Odds")), fullScreenButton()),
    h(
      "div.row",
      Object.entries(facts.languages).map(([code, name]) =>
        button(name, () => speak(code), { lang: code, "aria-pressed": code === language }),
      ),
    ),
    matchMedia("(hover: hover)").matches &&
      h("p.soft", t("Keys: 1 to 6 enter dice, space stands, N is the next player, U undoes, R redoes.")),
  );
}
