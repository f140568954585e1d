// The game for a television across the room, and for guests: large, and with nothing to tap.
import { nightName, standingsTable } from "../club/standings.js";
import { api, live } from "../common/api.js";
import { fill, h, refill } from "../common/dom.js";
import { t } from "../common/language.js";
import { latestOnly } from "../common/pacing.js";
import { called, phaseName, reckoning, stakeName, stillSeated, victory, whatNow, why } from "../common/words.js";
import { questionText } from "../table/question.js";
import { shown } from "../table/seats.js";
import { troubleIn, troubleText } from "../table/trouble.js";

const MOST_PLACES = 8;
const MOST_IN_A_ROW = 5;
const SCALES = [1, 0.9, 0.8, 0.7, 0.6, 0.5];

/** @param {TableState} state */
function players(state) {
  const seated = stillSeated(state);
  const seat = (name) =>
    h(
      `div.tv-seat.${state.worst.includes(name) ? "worst" : ""}`,
      { "aria-current": name === state.to_play, "data-player": name },
      h("bdi", called(name)),
      h("b.count", state.tokens[name]),
      h("span.shown", shown(state, name), state.worst.includes(name) && h("span.badge", t("worst"))),
    );
  const columns = Math.ceil(seated.length / Math.ceil(seated.length / MOST_IN_A_ROW));
  return h("div.tv-seats", { style: { "--columns": columns } }, seated.map(seat));
}

/** @param {TableState} state */
function inPlay(state) {
  const hasTrouble = ["failure", "warning"].includes(troubleIn(state) ?? "");
  const question = state.question?.doubt !== "moved" && state.question;
  const alarm = question ? questionText(question) : hasTrouble && troubleText(state);
  return [
    h("p.tv-phase", phaseName(state), state.pot > 0 && h("b", t("%(count)s in the pot", { count: state.pot }))),
    players(state),
    h("h1", whatNow(state)),
    alarm ? h("p.warning", alarm) : h("p", why(state)),
  ];
}

/** @param {TableState | null | undefined} state */
function betweenGames(state, { period, players: ranked }) {
  const result = state
    ? [
        h("h1", whatNow(state)),
        reckoning(state).map((text) => h("p", text)),
        Boolean(state.ending?.losers.length) && h("p.winner", victory(state.winners)),
      ]
    : h("h1", t("Waiting for a game to start."));
  const table = standingsTable(ranked.slice(0, MOST_PLACES), (name) => h("bdi", called(name)));
  const more = ranked.length > MOST_PLACES && h("p", t("and %(count)s more", { count: ranked.length - MOST_PLACES }));
  return h("div.tv-result", h("div", result), ranked.length > 0 && h("div", h("h2", nightName(period)), table, more));
}

/** Names and sentences come in any length, and nobody can scroll a television. @param {HTMLElement} main */
function fit(main) {
  const overflows = (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;
  for (const scale of SCALES) {
    main.style.setProperty("--fit", String(scale));
    if (![main, ...main.querySelectorAll(".tv-seat")].some(overflows)) break;
  }
}

export function tvView(main) {
  const [screen, listeners] = [h("div.contents"), new AbortController()];
  const update = latestOnly(async () => {
    const { state } = live;
    const tonight = state && !state.ending ? null : await api("GET", "/standings");
    if (!screen.isConnected) return;
    const facts = [state?.id, state?.version, state?.question, state?.camera, stakeName(state?.stake), tonight];
    refill(screen, facts, () => (state && !tonight ? inPlay(state) : betweenGames(state, tonight)));
    fit(main);
  });
  main.className = "tv";
  fill(main, screen);
  addEventListener("resize", () => fit(main), listeners);
  // On a screen with no Back button, a tap anywhere brings the header back.
  main.addEventListener("click", () => location.hash === "#tv" && location.assign("#"), listeners);
  update();
  return { update, dispose: () => listeners.abort() };
}
