// A moment for a 421, a nénette and the win; sounds, and spoken calls and questions.
import { UNKNOWN } from "../common/dice.js";
import { h } from "../common/dom.js";
import { language, t } from "../common/language.js";
import { preference } from "../common/preferences.js";
import { called, departure, inWords, outcome, reckoning, verdict, whatNow } from "../common/words.js";
import { questionText, shownDice, thrower } from "./question.js";

const TUNES = {
  throw: [440],
  tokens: [880, 990],
  421: [523, 659, 784],
  nenette: [330, 294, 220],
  win: [523, 659, 784, 1047, 1047],
  question: [784, 587, 784, 587, 1175],
  alarm: [880, 440, 880, 440, 880, 440],
};
const [BEAT_SECONDS, NOTE_SECONDS, LOUDNESS, BANNER_MS] = [0.13, 0.3, 0.25, 1900];
/** @type {AudioContext | undefined} */
let audio;
let hasSpoken = false;

export const wantsSound = () => preference("sound", true);
export const canBeHeard = () => wantsSound() && audio?.state === "running";

// Browsers start sound only from a tap or a key, and an iPad speaks only once it has done so inside one.
function wakeSound() {
  if (wantsSound()) {
    audio ??= new AudioContext();
    audio.resume();
  }
  if (hasSpoken || !(wantsSound() || preference("voice")) || !window.speechSynthesis) return;
  hasSpoken = true;
  speechSynthesis.speak(new SpeechSynthesisUtterance(""));
}
addEventListener("click", wakeSound);

/** @param {keyof typeof TUNES | "421"} name */
function chime(name) {
  if (!audio || !canBeHeard()) return;
  for (const [beat, frequency] of TUNES[name].entries()) {
    const start = audio.currentTime + beat * BEAT_SECONDS;
    const [tone, volume] = [new OscillatorNode(audio, { frequency, type: "triangle" }), new GainNode(audio)];
    volume.gain.setValueAtTime(LOUDNESS, start).exponentialRampToValueAtTime(0.001, start + NOTE_SECONDS);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + NOTE_SECONDS);
  }
}

function say(...sentences) {
  // Some browsers' default voices are online services; a local one keeps the names in the room.
  const voice = window.speechSynthesis?.getVoices().find((one) => one.localService && one.lang.startsWith(language));
  if (!voice) return;
  speechSynthesis.cancel();
  speechSynthesis.speak(
    Object.assign(new SpeechSynthesisUtterance(sentences.filter(Boolean).join(" ")), { voice, lang: voice.lang }),
  );
}

const spelt = (dice) => `${[...dice].join(", ")}.`;

/** Nobody watches the screen, so each new question calls for them. @param {TableState} state @param {TableState | null | undefined} before */
export function ask(state, before) {
  const [question, earlier] = [state.question, before?.question];
  // An offer is not worth calling anyone for.
  if (!question || question.doubt === "moved" || (question.id === earlier?.id && question.waiting <= earlier.waiting)) return;
  chime("question");
  if (wantsSound() || preference("voice"))
    say(
      question.by && `${thrower(question)}.`,
      questionText(question),
      question.shows_dice && spelt(shownDice(question).replaceAll(UNKNOWN, "")),
    );
}

/** @param {Camera} camera */
export function soundTheAlarm(camera) {
  chime("alarm");
  if (wantsSound() || preference("voice")) say(t(camera.text));
}

/** @param {TableState} state @param {TableState} before */
export function mark(state, before) {
  const last = state.last_throw;
  const threw = last && last.id !== before.last_throw?.id && last.index === state.last_move?.index && spelt(last.move);
  const settled = state.last_round && state.last_round.round !== before.last_round?.round && outcome(state.last_round);
  chime(state.call ?? (settled ? "tokens" : "throw"));
  if (preference("voice"))
    say(state.notice && inWords(state.notice), departure(state), threw, settled, whatNow(state), ...reckoning(state));
  if (!state.call) return;
  const out = before.in_play.filter((name) => !state.in_play.includes(name) && !state.left.includes(name));
  const win = before.winners.length ? t("%(name)s is out!", { name: out.map(called).join(", ") }) : verdict(state);
  const text = { 421: "421!", nenette: t("Nénette!"), win }[state.call];
  document.querySelector(".moment")?.remove();
  const banner = document.body.appendChild(h(`div.moment.${state.call}`, { "aria-hidden": true }, text));
  setTimeout(() => banner.remove(), BANNER_MS);
}
