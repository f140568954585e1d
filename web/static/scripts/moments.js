// A moment for a 421, a nénette and the win; sound and spoken calls if this device wants them.
import { h } from "./dom.js";
import { language, t } from "./language.js";
import { preference } from "./preferences.js";
import { noticeText, outcome, victory, whatNow } from "./words.js";

const TUNES = { throw: [440], tokens: [880, 990], 421: [523, 659, 784], nenette: [330, 294, 220], win: [523, 659, 784, 1047, 1047] };
let audio, hasSpoken;

// Browsers start sound only from a tap, and an iPad speaks only once it has done so inside one.
addEventListener("click", () => {
  if (preference("sound")) (audio ??= new AudioContext()).resume();
  if (hasSpoken || !preference("voice") || !window.speechSynthesis) return;
  hasSpoken = true;
  speechSynthesis.speak(new SpeechSynthesisUtterance(""));
});

function chime(name) {
  if (!preference("sound") || !audio) return;
  TUNES[name].forEach((frequency, beat) => {
    const start = audio.currentTime + beat * 0.13;
    const [tone, volume] = [new OscillatorNode(audio, { frequency, type: "triangle" }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.25, start).exponentialRampToValueAtTime(0.001, start + 0.3);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.3);
  });
}

function say(text) {
  if (!preference("voice") || !window.speechSynthesis) return;
  // Some browsers' default voices are online services; a local one keeps the names in the room.
  const voice = speechSynthesis.getVoices().find((one) => one.localService && one.lang.startsWith(language));
  if (!voice) return;
  speechSynthesis.cancel();
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang }));
}

export function mark(state, before) {
  const threw = state.last_throw && state.last_throw.id !== before.last_throw?.id && state.last_throw.index === state.last_move.index;
  const settled = state.last_round && state.last_round.round !== before.last_round?.round;
  chime(state.call ?? (settled ? "tokens" : "throw"));
  say([state.notice && noticeText(state.notice), threw && `${[...state.last_throw.move].join(", ")}.`, settled && outcome(state.last_round), whatNow(state)].filter(Boolean).join(" "));
  if (!state.call) return;
  const out = before.in_play.filter((name) => !state.in_play.includes(name) && !state.left.includes(name));
  const win = before.winners.length ? t("%(name)s is out!", { name: out.join(", ") }) : victory(state.winners);
  const text = { 421: "421!", nenette: t("Nénette!"), win }[state.call];
  document.querySelector(".moment")?.remove();
  const banner = document.body.appendChild(h(`div.moment.${state.call}`, { "aria-hidden": true }, text));
  setTimeout(() => banner.remove(), 1900);
}
