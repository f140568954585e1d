// Requests, and the live state of the current game.
import { toast } from "./dom.js";
import { t } from "./language.js";

const SILENCE_MS = 10000;
const RETRY_MS = 1000;

/** `state` is undefined until the server has spoken, and null while there is no game. */
export const live = Object.assign(new EventTarget(), { state: undefined });

export class Refusal extends Error {}

export async function api(method, path, body) {
  let response, answer;
  try {
    response = await fetch(`/api${path}`, {
      method,
      headers: { "Content-Type": "application/json" },
      body: body instanceof Blob ? body : JSON.stringify(body),
      signal: AbortSignal.timeout?.(SILENCE_MS),
    });
    answer = await response.json();
  } catch {
    throw new Refusal(t("Scorekeeper did not answer. Check the table before you try again."));
  }
  if (response.status === 401) location.reload();
  if (!response.ok) throw Object.assign(new Refusal(answer.error), { choices: answer.choices, isStale: response.status === 409 });
  return answer;
}

addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  toast(event.reason.message);
});

function show(state) {
  const before = live.state;
  live.state = state;
  live.dispatchEvent(new CustomEvent("change", { detail: before }));
}

/** A change to a game, valid only for the state that the player was looking at. */
export async function change(state, method, path, body = {}) {
  const answer = await api(method, `/games/${state.id}${path}`, { version: state.version, ...body });
  if (answer.id === live.state?.id && answer.version > live.state.version) show(answer);
  else if (answer.id !== live.state?.id) live.dispatchEvent(new CustomEvent("change", { detail: live.state }));
  return answer;
}

export const play = (state, move) => change(state, "POST", "/moves", { move });

export async function seat(path, body) {
  const tappedOn = location.hash;
  const answer = await api("POST", path, body);
  if (answer.id !== live.state?.id) show(answer);
  // The stream may show the game before this answer comes, and the player may have gone on to another page.
  if (location.hash === tappedOn) location.hash = "";
}

// Read with fetch: EventSource hides heartbeats, so it cannot tell a quiet table from a dead connection.
async function listen(stop) {
  let watchdog = setTimeout(() => stop.abort(), SILENCE_MS);
  const response = await fetch("/api/events", { signal: stop.signal });
  if (response.status === 401) location.reload();
  if (!response.ok) return;
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", first = true, chunk; !(chunk = await reader.read()).done; first = false) {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => stop.abort(), SILENCE_MS);
    document.getElementById("offline").hidden = true;
    const messages = (rest + chunk.value).split("\n\n");
    rest = messages.pop();
    for (const message of messages) {
      if (message === ": no game") show(null);
      if (!message.startsWith("data: ")) continue;
      const state = JSON.parse(message.slice(6));
      if (first || state.id !== live.state?.id || state.version >= live.state.version) show(state);
    }
  }
}

export async function connect() {
  let stop, wake;
  // A hidden page gives its stream back, and catches up when it is looked at again.
  const restart = () => (stop?.abort(), wake?.());
  document.addEventListener("visibilitychange", restart);
  addEventListener("online", restart);
  addEventListener("offline", restart);
  for (;;) {
    if (!document.hidden) await listen((stop = new AbortController())).catch(() => {});
    document.getElementById("offline").hidden = false;
    await new Promise((resolve) => setTimeout((wake = resolve), RETRY_MS));
  }
}
