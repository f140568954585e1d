// The table view: everything on one screen.
import { api, live } from "./api.js";
import { answer, controls, newDraft } from "./controls.js";
import { correct, dieLabel, pickFace } from "./corrections.js";
import { die, dieButton, hand, withDie } from "./dice.js";
import { fill, h, toast } from "./dom.js";
import { cameraView } from "./eye.js";
import { inquiry, notice } from "./inquiry.js";
import { language, t, tn } from "./language.js";
import { mark } from "./moments.js";
import { preference } from "./preferences.js";
import { seats } from "./seats.js";
import { fly, pile } from "./tokens.js";
import { whatNow, why } from "./words.js";

const HAS_PICTURE = ["ok", "ended", "black", "frozen", "interrupted", "behind", "testing"];
// In these, people go on throwing and may not be counted.
const ALARMS = ["interrupted", "behind", "testing", "phone_lost"];

function askedDice(question, draft, redraw) {
  const fix = (place) => pickFace((value) => {
    if (live.state.question?.id !== question.id) return toast(t("That question has already been answered."));
    draft.guess = withDie(draft.guess, place, value);
    draft.doubted[place] = false;
    return draft.doubted.includes(true) ? redraw() : answer(question, draft.guess);
  });
  const dice = [...draft.guess].map((value, place) =>
    dieButton(value, dieLabel(value), () => fix(place), { id: `die-${place}`, class: draft.doubted[place] ? "bare unsure" : "bare" }));
  return [h("div.thrown", dice), h("p.caption.clipped", t("Tap a die to correct it."))];
}

function thrownDice(state, draft, fresh) {
  const last = state.last_throw;
  if (draft.typed || !last) return h("div.thrown", [...draft.typed.padEnd(state.dice_to_throw, "0")].map(die));
  const dice = last.really ?? last.move;
  const fix = (place) => pickFace((value) => value !== dice[place] && correct(state, last, withDie(dice, place, value)));
  return [
    h(`div.thrown.${fresh ? "fresh" : ""}`, [...dice].map((value, place) => dieButton(value, dieLabel(value), () => fix(place), { id: `die-${place}` }))),
    h("p.caption.clipped", t("%(name)s threw", { name: last.by }), " · ", t("Tap a die to correct it.")),
  ];
}

function throwsLeft({ throws_left: left, throws_made: made, contest }) {
  if (!left || contest) return null;
  const marks = Array.from({ length: left + made }, (_, index) => h(index < made ? "i" : "i.left"));
  return h("p.throws", marks, tn("%(count)s throw left", "%(count)s throws left", left));
}

function odds(state) {
  if (!preference("odds") || state.contest) return null;
  const line = h("span.caption", { id: "odds" }, "…");
  api("GET", `/games/${state.id}/odds`).then(({ chance, keep }) => {
    if (chance === null) return;
    const share = chance.toLocaleString(language, { style: "percent", maximumFractionDigits: 1 });
    const advice = keep.length === 3 ? t("stand") : keep ? t("keep %(dice)s", { dice: [...keep].join(", ") }) : t("throw all three");
    fill(line, t("Chance: %(share)s", { share }), chance > 0 && state.throws_made > 0 && ` · ${advice}`);
  });
  return line;
}

export function tableView(main) {
  const draft = newDraft(() => draw());
  const [players, pot, prompt, dice] = [h("div", { style: { display: "contents" } }), h("div.pot"), h("h1.prompt", { "aria-live": "polite" }), h("div", { style: { display: "contents" } })];
  const [toBeat, trouble, reason, buttons] = [h("div.to-beat"), h("p.caption"), h("p.why", { "aria-live": "polite" }), h("div.controls")];
  const camera = cameraView(400, () => HAS_PICTURE.includes(live.state?.camera.condition));
  const still = h("img", { alt: t("The camera's picture of this throw"), hidden: true });
  const side = h("div.side", toBeat, h("div.eye", camera, trouble), h("div.eye", still));
  const referee = h("div.referee", { "aria-live": "polite" });
  main.className = "table";
  fill(main, players, h("div.stage", pot, h("div.centre", prompt, dice), side), h("div.said", reason, referee), buttons);

  function draw(fresh = false) {
    const state = live.state;
    const asking = state.question?.blocking && state.question;
    main.classList.toggle("crowded", state.players.length > 4);
    fill(players, seats(state));
    fill(pot, h("span.caption", t("Pot")), pile(state.pot), h("span.count", state.pot));
    fill(prompt, asking ? t(asking.text) : whatNow(state));
    fill(dice, asking && !draft.typed ? askedDice(asking, draft, draw) : [thrownDice(state, draft, fresh), throwsLeft(state)]);
    toBeat.hidden = !state.to_beat || Boolean(state.contest);
    if (state.to_beat) fill(toBeat, h("span.caption", t("To beat")), hand(state.to_beat[1]), odds(state) ?? h("bdi.caption.clipped", state.to_beat[0]));
    const isAlarming = ALARMS.includes(state.camera.condition);
    fill(trouble, !isAlarming && !["ok", "none", "ended"].includes(state.camera.condition) && t(state.camera.text));
    camera.parentNode.hidden = Boolean(asking);
    still.hidden = still.parentNode.hidden = !asking;
    if (asking && !still.src.endsWith(asking.id)) still.src = `/api/question/picture?${asking.id}`;
    fill(reason, isAlarming ? t(state.camera.text) : why(state));
    reason.classList.toggle("alarm", isAlarming);
    const inquiring = !asking && inquiry(state, draw);
    fill(referee, !asking && !(inquiring && state.notice?.kind === "stood") && notice(state), inquiring);
    main.classList.toggle("inquiring", Boolean(inquiring));
    fill(buttons, controls(state, draft));
  }

  draft.follow(live.state);
  draw();
  return (before) => {
    const state = live.state;
    const sameGame = before?.id === state.id;
    const movedOn = sameGame && (state.last_move?.index ?? -1) > (before.last_move?.index ?? -1);
    // Redrawing for a repeat would replace the button under a finger.
    if (JSON.stringify(state) === JSON.stringify(before)) return;
    draft.follow(state, before);
    draw(movedOn && state.last_throw?.index === state.last_move.index);
    if (!sameGame) return;
    const gains = state.players.map((name, seat) => [main.querySelectorAll(".seat")[seat], state.tokens[name] - before.tokens[name]]);
    fly([[pot, state.pot - before.pot], ...gains]);
    const hasNews = state.notice && state.version > before.version;
    if (movedOn || hasNews || state.call !== before.call) mark(state, before);
  };
}
