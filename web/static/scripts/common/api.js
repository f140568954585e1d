// Requests, and the live state of the current game.
import { byId, toast } from "./dom.js";
import { facts, t } from "./language.js";
import { latestOnly } from "./pacing.js";
import { prefer, preference } from "./preferences.js";

const SILENCE_MS = 10000;
const RETRY_MS = 1000;
const ONE_EVENING_MS = 5 * 60 * 60 * 1000;
// The camera's condition follows this.
const NO_GAME = ": no game\n: ";

/**
 * Sends "change" with the state before, "connected" when the server is heard again, and "saving" when this device begins or
 * ends a request that changes something.
 */
class Live extends EventTarget {
  /** @type {TableState | null | undefined} Undefined until the server has spoken, and null while there is no game. */
  state = undefined;
  /** @type {TableState | null} The game that the camera watches. It is `state`, unless this device is at a second table. */
  first = null;
  /** The id of the game that this device plays beside the camera's, or 0. */
  second = Number(preference("second-table", 0));
  /** @type {Camera | undefined} Known with no game too. */
  camera = undefined;
  saves = 0;
  /** When this page heard of the game's latest event. */
  movedAt = 0;
}
export const live = new Live();

export class Refusal extends Error {
  /** @param {string} message @param {number} [status] none if nothing answered @param {any} [answer] */
  constructor(message, status, answer) {
    super(message);
    this.status = status;
    this.answer = answer;
    this.choices = answer?.choices;
  }

  get isStale() {
    return this.status === 409;
  }
}

function countSave(step) {
  live.saves += step;
  if (step) live.dispatchEvent(new Event("saving"));
}

/** @type {{ request: string, dialog: Element | null, key: string } | undefined} The last change, until it is answered. */
let unanswered;

/** A change that is sent again from the same place, since no answer came, has the same key and is made only once. */
function keyFor(request) {
  const dialog = document.querySelector("dialog");
  if (unanswered?.request !== request || unanswered?.dialog !== dialog) {
    // crypto.randomUUID would need HTTPS.
    unanswered = { request, dialog, key: crypto.getRandomValues(new Uint32Array(4)).join("-") };
  }
  return unanswered.key;
}

/** @type {(method: string, path: string, body?: unknown) => Promise<any>} */
export const api = async (method, path, body) => {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), SILENCE_MS);
  let response;
  let answer;
  countSave(Number(method !== "GET"));
  try {
    const sent = body instanceof Blob ? body : JSON.stringify(body);
    const key = method !== "GET" && keyFor(`${method} ${path} ${sent}`);
    response = await fetch(`/api${path}`, {
      method,
      headers: { "Content-Type": "application/json", ...(key && { "Idempotency-Key": key }) },
      body: sent,
      signal: stop.signal,
    });
    answer = await response.json();
    if (key === unanswered?.key) unanswered = undefined;
  } catch {
    throw new Refusal(t("Scorekeeper did not answer. Check the table before you try again."));
  } finally {
    clearTimeout(timer);
    countSave(-Number(method !== "GET"));
  }
  if (response.status === 401) location.reload();
  if (!response.ok) throw new Refusal(answer.error, response.status, answer);
  facts.currency = answer.currency ?? facts.currency;
  return answer;
};

addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  toast(event.reason.message);
});

/** @param {TableState | null | undefined} state */
function show(state) {
  const before = live.state;
  if (state) Object.assign(facts, { currency: state.currency });
  if (state) live.camera = state.camera;
  // The camera and its troubles belong to the first table.
  live.state = state && state.id === live.second ? { ...state, camera: { condition: "none", text: "" } } : state;
  if (state?.id !== before?.id || state?.version !== before?.version) live.movedAt = Date.now();
  live.dispatchEvent(new CustomEvent("change", { detail: before }));
}

/**
 * A change to a game, valid only for the state that the player was looking at.
 * @type {(state: Pick<TableState, "id" | "version">, method: string, path: string, body?: object) => Promise<TableState>}
 */
export const change = async (state, method, path, body = {}) => {
  const answer = await api(method, `/games/${state.id}${path}`, { version: state.version, ...body });
  if (answer.id !== live.state?.id) live.dispatchEvent(new CustomEvent("change", { detail: live.state }));
  else if (live.state && answer.version > live.state.version) show(answer);
  return answer;
};

/**
 * A stand that does not fit is kept, in case the screen is out of step with the table.
 * @type {(state: Pick<TableState, "id" | "version">, move: Written) => Promise<TableState>}
 */
export const play = (state, move) => change(state, "POST", "/moves", { move, keep_if_illegal: true });

/** It names the event that it saw, since a throw from the camera may come first. @param {TableState} state */
export const undo = (state) => change(state, "POST", "/undo", { of: state.to_undo });

/** @param {TableState} state */
export const isOfTonight = (state) => Date.now() - Date.parse(state.started ?? "") < ONE_EVENING_MS;

/** Show that game on this device alone, or with null the camera's again. @param {TableState | null} state */
export function playBeside(state) {
  live.second = state?.id ?? 0;
  prefer("second-table", live.second);
  show(state ?? live.first);
}

// The stream tells of every change, but carries only the camera's game.
const followTheSecondTable = latestOnly(async () => {
  const id = live.second;
  if (!id) return;
  try {
    const state = await api("GET", `/games/${id}`);
    if (id !== live.second) return;
    const isFromAnotherEvening = live.state === undefined && !isOfTonight(state);
    if (isFromAnotherEvening || id === live.first?.id) playBeside(null);
    else if (id !== live.state?.id || state.version >= live.state.version) show(state);
  } catch (error) {
    if (error instanceof Refusal && error.status) playBeside(null);
  }
});

/** Start or resume a game, and go to its table. */
export async function seat(path, body) {
  const tappedOn = location.hash;
  const answer = await api("POST", path, body);
  if (body?.beside) playBeside(answer);
  else if (live.second || answer.id !== live.state?.id) {
    live.first = answer;
    playBeside(null);
  }
  // The stream may show the game before this answer comes, and the player may have gone on to another page.
  if (location.hash === tappedOn) location.hash = "";
}

function hear(message, isFirst) {
  if (message.startsWith(NO_GAME)) {
    live.camera = JSON.parse(message.slice(NO_GAME.length));
    live.first = null;
    if (live.second) followTheSecondTable();
    else show(null);
  }
  if (!message.startsWith("data: ")) return;
  /** @type {TableState} */
  const state = JSON.parse(message.slice("data: ".length));
  if (isFirst) queueMicrotask(() => live.dispatchEvent(new Event("connected")));
  live.first = state;
  if (live.second) followTheSecondTable();
  else if (isFirst || state.id !== live.state?.id || state.version >= live.state.version) show(state);
}

// Read with fetch: EventSource hides heartbeats, so it cannot tell a quiet table from a dead connection.
async function listen(stop) {
  let watchdog = setTimeout(() => stop.abort(), SILENCE_MS);
  const response = await fetch("/api/events", { signal: stop.signal });
  if (response.status === 401) location.reload();
  if (!response.ok || !response.body) return;
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let [rest, isFirst] = ["", true];
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => stop.abort(), SILENCE_MS);
    byId("offline").hidden = true;
    const messages = (rest + chunk.value).split("\n\n");
    rest = messages.pop() ?? "";
    for (const message of messages) hear(message, isFirst);
    isFirst &&= !messages.length;
  }
}

export async function connect() {
  let stop;
  let wake;
  // A hidden page gives its stream back, and catches up when it is looked at again.
  function restart() {
    stop?.abort();
    wake?.();
  }
  document.addEventListener("visibilitychange", restart);
  addEventListener("online", restart);
  addEventListener("offline", restart);
  for (;;) {
    stop = new AbortController();
    if (!document.hidden) await listen(stop).catch(() => {});
    byId("offline").hidden = false;
    await new Promise((resolve) => {
      wake = resolve;
      setTimeout(resolve, RETRY_MS);
    });
  }
}
