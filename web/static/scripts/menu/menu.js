// The menu: what an evening needs at the top, and the rest folded away.
import { api, live, playBeside } from "../common/api.js";
import { button, closeDialog, closingOnSuccess, dialog, fold, h, unlessGuest } from "../common/dom.js";
import { facts, language, speak, t } from "../common/language.js";
import { prefer, preference } from "../common/preferences.js";
import { correctStake } from "../new-game/stakes.js";
import { join, leave } from "./coming-and-going.js";
import { askHoldings } from "./holdings.js";
import { invite, inviteGuest } from "./invite.js";
import { moveTokens } from "./overrides.js";
import { offerRecording } from "./recording.js";

const link = (hash, label) => h("a.button", { href: `#${hash}`, onclick: closeDialog }, label);
const aboutTheGame = (label, open, id) => button(label, () => live.state && open(live.state), { id });
// Of the folds with one name, only one is open at a time.
const section = (title, id, ...children) => fold(title, { id, name: "menu" }, h("div.stack", children));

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

function backToTheFirstTable() {
  closeDialog();
  playBeside(null);
  location.hash = "";
}

const corrections = () =>
  section(
    t("Put the tokens or the stake right"),
    "corrections",
    h(
      "div.grid",
      aboutTheGame(t("Who holds what?"), askHoldings, "holdings"),
      aboutTheGame(t("Move tokens"), moveTokens, "move-tokens"),
      aboutTheGame(t("The stake"), correctStake, "stake"),
    ),
  );

function equipment() {
  const paused = live.camera?.condition === "paused";
  const pause = () => closingOnSuccess(() => api("PUT", "/camera", { paused: !paused }));
  return section(
    t("Camera, screens and backup"),
    "equipment",
    h(
      "div.grid",
      link("camera", t("Camera")),
      button(paused ? t("Resume the camera") : t("Pause the camera"), pause, { id: "pause-camera" }),
      button(t("Save the last two minutes"), offerRecording, { id: "recording" }),
      button(t("Invite a device"), invite, { id: "invite" }),
      button(t("A link for guests"), inviteGuest, { id: "invite-guest" }),
      link("tv", t("Television view")),
      h("a.button", { href: "/api/backup.zip", download: true, id: "backup" }, t("Save a backup")),
    ),
  );
}

function thisDevice(redraw) {
  const isOn = (name) => preference(name, name === "sound");
  function toggle(name, label) {
    function onclick(event) {
      prefer(name, !isOn(name));
      event.target.setAttribute("aria-pressed", isOn(name));
      redraw();
    }
    return button(label, onclick, { id: `toggle-${name}`, "aria-pressed": isOn(name) });
  }
  const languages = Object.entries(facts.languages).map(([code, name]) =>
    button(name, () => speak(code), { lang: code, "aria-pressed": code === language }),
  );
  const keys = t("Keys: 1 to 6 enter dice, space stands, N is the next player, U undoes, R redoes.");
  return section(
    t("Sound and language"),
    "this-device",
    h(
      "div.row",
      unlessGuest(toggle("sound", t("Sound")), toggle("voice", t("Spoken calls")), toggle("odds", t("Odds"))),
      fullScreenButton(),
    ),
    h("div.row", languages),
    unlessGuest(matchMedia("(hover: hover)").matches && h("p.soft", keys)),
  );
}

export function openMenu(redraw) {
  const { state } = live;
  dialog(
    t("Menu"),
    h(
      "nav.grid",
      (state || facts.is_guest) && link("", t("Table")),
      state && link(`game/${state.id}`, t("Round log")),
      unlessGuest(link("new", t("New game"))),
      link("standings", t("Standings and debts")),
      state?.to_play &&
        unlessGuest(aboutTheGame(t("A player joins"), join, "join"), aboutTheGame(t("A player leaves"), leave, "leave")),
      link("rules", t("How to play")),
      live.second > 0 && button(t("Go to the first table"), backToTheFirstTable, { id: "first-table" }),
      facts.is_guest && [
        link("tv", t("Television view")),
        h("a.button", { href: "/join?stop-watching" }, t("Stop being a guest")),
      ],
    ),
    h("div", unlessGuest(state && corrections(), equipment()), thisDevice(redraw)),
  );
}
