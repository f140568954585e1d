// Shows the view that the address names, and keeps it and the header in step with the game.
import { connect, live } from "./common/api.js";
import { stayAwake } from "./common/awake.js";
import { cameraSetUpView } from "./camera/camera.js";
import { closeDialog, fill, h, refill, toast } from "./common/dom.js";
import { guideView } from "./guide/guide.js";
import { debtsView } from "./club/debts.js";
import { historyView } from "./club/history.js";
import { playersView, playerView } from "./club/players.js";
import { standingsView } from "./club/standings.js";
import { tvView } from "./tv/tv.js";
import { facts, t } from "./common/language.js";
import { logView } from "./log/log.js";
import { openMenu } from "./menu/menu.js";
import { newGameView } from "./new-game/new-game.js";
import { rulesView } from "./rules/rules.js";
import { shieldTaps } from "./common/double-taps.js";
import { tableView } from "./table/table.js";
import { raiseTheAlarm, troubleIn, troubleText } from "./table/trouble.js";
import { isAnticlockwise, phaseName, stakeName } from "./common/words.js";

// A view fills the main element. It may return { update, dispose }; the first is called on each change of state.
const FOR_GUESTS = { game: logView, standings: standingsView, debts: debtsView, history: historyView, players: playersView, player: playerView, rules: rulesView, tv: tvView };
const VIEWS = new Map(Object.entries(facts.is_guest ? FOR_GUESTS : { ...FOR_GUESTS, new: newGameView, camera: cameraSetUpView, start: guideView }));
const main = document.getElementById("main");
let view, shown;

function wanted() {
  const [name, about] = location.hash.slice(1).split("/");
  if (live.state) facts.first_time = false;
  const home = facts.is_guest ? tvView : live.state ? tableView : facts.first_time ? guideView : newGameView;
  return [VIEWS.get(name) ?? home, about && new URLSearchParams(`about=${about}`).get("about")];
}

function open() {
  if (live.state === undefined) return;
  const [next, id] = wanted();
  shown?.dispose?.();
  view = next;
  document.querySelector("header").hidden = location.hash === "#tv";
  shown = view(main, id);
  main.scrollTop = 0;
  drawFailure(live.state);
}

/** The table and the television have a place of their own for it. */
function drawFailure(state) {
  const isShown = state && troubleIn(state) === "failure" && ![tableView, tvView].includes(view);
  Object.assign(document.getElementById("camera-failure"), { hidden: !isShown, textContent: isShown ? troubleText(state) : "" });
}

function drawHeader(state) {
  refill(document.getElementById("phase"), state && [phaseName(state), stakeName(state.stake), isAnticlockwise(state), live.second], () => state && [
    live.second > 0 && h("small", { id: "second-table" }, t("Second table")),
    phaseName(state),
    state.stake && h("small", { id: "stake-shown" }, stakeName(state.stake)),
    isAnticlockwise(state) && h("small", { id: "direction-shown" }, `↺ ${t("anticlockwise")}`),
  ]);
  const chip = document.getElementById("camera-chip");
  chip.hidden = facts.is_guest || live.second > 0;
  chip.dataset.condition = live.camera?.condition ?? "none";
  chip.title = live.camera ? t(live.camera.text) : t("Camera");
  fill(chip, h("span", t("Camera")));
}

live.addEventListener("change", ({ detail: before }) => {
  drawHeader(live.state);
  if (wanted()[0] === view) shown?.update?.(before);
  else open();
  drawFailure(live.state);
  if (live.state && !facts.is_guest) raiseTheAlarm(live.state, before);
});
addEventListener("hashchange", () => (closeDialog(), open()));
document.getElementById("menu").onclick = () => openMenu(() => view === tableView && open());
drawHeader(null);
if (facts.damage.length) toast(facts.damage.join(" "));
shieldTaps();
stayAwake();
connect();
