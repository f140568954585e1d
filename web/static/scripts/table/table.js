// The table view: everything on one screen, drawn round what the player in turn needs.
import { live } from "../common/api.js";
import { fill, h, refill } from "../common/dom.js";
import { cameraView } from "../common/eye.js";
import { t } from "../common/language.js";
import { inWords, isAnticlockwise, whatNow, why } from "../common/words.js";
import { pictureOf } from "../log/mends.js";
import { controls } from "./controls.js";
import { openDepartures } from "./departures.js";
import { fit } from "./fitting.js";
import { pressKey } from "./keyboard.js";
import { ask, canBeHeard, mark } from "./moments.js";
import { outbox } from "./outbox.js";
import { askedDice, Guess, questionBox, questionText } from "./question.js";
import { seats } from "./seats.js";
import { ending, handToBeat, thrownDice, typedDice } from "./stage.js";
import { suggestionBox } from "./suggestion.js";
import { fly, pile } from "./tokens.js";
import { failureBox, troubleIn, troubleText } from "./trouble.js";

const HAS_PICTURE = ["ok", "ended", "black", "frozen", "interrupted", "behind", "outside_zone", "upside_down", "testing"];
const MOST_IN_A_ROW = 4;
// The question that this device has put aside.
let putAside = "";

addEventListener("keydown", pressKey);

/** @param {import("../common/dom.js").Box} main */
export function tableView(main) {
  const guess = new Guess();
  outbox.changed = draw;
  const bottom = controls(() => guess.dice);
  const [players, pot, prompt, dice] = [
    h("div.contents"),
    h("div.pot"),
    h("h1.prompt", { "aria-live": "polite" }),
    h("div.contents"),
  ];
  const [toBeat, still] = [h("div.to-beat"), h("div.still")];
  const eye = h(
    "div.eye",
    cameraView(400, () => HAS_PICTURE.includes(live.state?.camera.condition ?? ""), draw),
  );
  const [reason, referee] = [h("p.why", { "aria-live": "polite" }), h("div.referee", { "aria-live": "polite" })];
  const stage = h("div.stage", pot, h("div.centre", prompt, dice), h("div.side", toBeat, eye), still);
  let [isFresh, isGone] = [false, false];
  main.className = "table";
  fill(main, players, stage, h("div.said", reason, referee), bottom.element);

  /** @param {TableState} state @param {Question | null} asking */
  function drawStage(state, asking) {
    const target = state.target;
    refill(pot, state.pot, () => [h("span.caption", t("Pot")), pile(state.pot), h("span.count", state.pot)]);
    const wanted = asking ? questionText(asking) : whatNow(state);
    refill(prompt, wanted, () => wanted);
    refill(dice, [state.id, state.version, state.currency, asking, guess, outbox.moves, outbox.isPending, outbox.failure], () => {
      if (outbox.keys.length) return typedDice(state);
      return asking ? askedDice(state, asking, guess, draw) : state.ending ? ending(state) : thrownDice(state, isFresh);
    });
    refill(toBeat, [state.id, state.version], () => target && handToBeat(state, target));
    refill(still, asking?.picture ?? 0, () => asking && pictureOf(asking));
    pot.hidden = !state.pot;
    toBeat.hidden = !target;
  }

  /** @param {TableState} state @param {Question | null} asking */
  function drawSaid(state, asking) {
    const { question, notice } = state;
    const about = `${state.id} ${question?.id}`;
    const beside = !asking && about !== putAside && question;
    const trouble = troubleIn(state);
    // There is room for one box, so beside a question a failure is a line.
    const failure = trouble === "failure" && !asking && !beside && state.camera;
    const remark = trouble === "remark" && !asking && !beside && t(state.camera.text);
    const isWarned = trouble === "warning" || (trouble === "failure" && !failure);
    const alarm = outbox.refusal || outbox.failure || (isWarned && troubleText(state));
    const text = alarm || (asking ? "" : why(state));
    refill(reason, text, () => text);
    reason.hidden = !text;
    reason.classList.toggle("alarm", Boolean(alarm));
    function notNow() {
      putAside = about;
      draw();
    }
    const news = !asking && !(beside && notice?.kind === "stood") && notice;
    const suggestion = !question && !failure && state.suggestion;
    refill(referee, [state.id, state.version, news, beside, suggestion, failure, remark], () => [
      remark && h("p.notice.remark", remark),
      failure && failureBox(state, draw),
      news && h(`p.notice.${news.kind === "stood" ? "" : "revised"}`, inWords(news)),
      suggestion && suggestionBox(state, suggestion),
      beside && questionBox(state, beside, beside.doubt === "tie" ? undefined : notNow),
    ]);
    return Boolean(beside || failure);
  }

  function draw() {
    const state = live.state;
    if (!state || isGone) return;
    const asking = state.question?.blocking ? state.question : null;
    guess.follow(state.question);
    refill(players, [state.id, state.version], () => seats(state, openDepartures));
    drawStage(state, asking);
    const questioning = drawSaid(state, asking);
    bottom.draw(state);
    const failing = troubleIn(state) === "failure";
    const unheard = Boolean(asking || failing || (questioning && state.question?.doubt !== "moved")) && !canBeHeard();
    const looks = {
      crowded: state.players.length > MOST_IN_A_ROW,
      asking,
      questioning,
      counting: questioning && state.question?.doubt === "tokens",
      suggesting: state.suggestion && !state.question,
      anticlockwise: isAnticlockwise(state),
      failing,
      unheard,
      over: state.ending,
      "no-pot": !state.pot,
    };
    for (const [name, isOn] of Object.entries(looks)) main.classList.toggle(name, Boolean(isOn));
    fit(main);
  }

  /** @param {TableState | null | undefined} before */
  function update(before) {
    const state = live.state;
    if (!state) return;
    const movedOn = before?.id === state.id && (state.last_move?.index ?? -1) > (before.last_move?.index ?? -1);
    isFresh = movedOn && state.last_throw?.index === state.last_move?.index;
    draw();
    isFresh = false;
    if (before?.id === state.id) {
      const seated = main.querySelectorAll(".seat");
      const gains = state.players.map((name, seat) => [
        seated[seat],
        state.tokens[name] - (before.tokens[name] ?? state.tokens[name]),
      ]);
      fly([[state.pot ? pot : stage, state.pot - before.pot], ...gains]);
      if (movedOn || (state.notice && state.version > before.version) || state.call !== before.call) mark(state, before);
    }
    ask(state, before);
  }

  const listeners = new AbortController();
  live.addEventListener("saving", draw, listeners);
  addEventListener("resize", draw, listeners);
  draw();
  function dispose() {
    isGone = true;
    listeners.abort();
  }
  return { update, dispose };
}
