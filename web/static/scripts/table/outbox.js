// What this device has tapped on the keypad and is not yet saved. Taps go in order, or are refused in words.
import { live, play, Refusal } from "../common/api.js";
import { t } from "../common/language.js";

export const STAND = "stand";
const DOUBLE_TAP_MS = 300;
// Whoever was typing goes on for a moment, and those keys must not begin another throw.
const REFUSES_FOR_MS = 1200;
const TELLS_FOR_MS = 8000;

/** @typedef {{ value: string, at: number, isEarly: boolean }} Key */

/** @param {TableState} state */
const diceWanted = (state) => (state.question?.blocking ? state.question.dice.length : state.dice_to_throw);

class Outbox {
  /** @type {Key[]} */
  keys = [];
  /** How many of the first keys are on their way. */
  sending = 0;
  /** Why the keys wait for a tap on "Try again". */
  failure = "";
  refusal = "";
  refusedAt = Number.NEGATIVE_INFINITY;
  /** @type {Key | undefined} */
  lastSent = undefined;
  /** The game's version when keys were last sent. */
  triedAt = 0;
  /** The game as the first key saw it. */
  basis = { id: 0, version: 0 };
  timer = 0;
  /** The table view sets this while it is shown. */
  changed = () => {};

  /** Whether there is more than one throw half typed. */
  get isPending() {
    return Boolean(this.sending || this.failure);
  }

  /** The keys as moves: "654", "stand", "53". */
  get moves() {
    const size = (live.state && diceWanted(live.state)) || 3;
    const typed = this.keys.map(({ value }) => value).join("");
    return typed.match(new RegExp(`${STAND}|\\d{1,${size}}`, "g")) ?? [];
  }

  /** Whether Stand can come next: not after another, nor in the middle of a throw. */
  get mayStand() {
    const last = this.moves.at(-1);
    return !last || (last !== STAND && last.length === (live.state && diceWanted(live.state)));
  }

  /** @param {string} value */
  press(value) {
    const at = performance.now();
    if (at - this.refusedAt < REFUSES_FOR_MS)
      return this.refuse(t("Those taps do not count either. Wait a moment, then look at the table."));
    if (!live.state || (value === STAND && !this.mayStand)) return;
    if (!this.keys.length) this.basis = { id: live.state.id, version: live.state.version };
    this.refusal = "";
    // Behind other keys it is not yet known whether a stand is early, so there the server decides.
    this.keys.push({ value, at, isEarly: value === STAND && !this.keys.length && live.state.may.stop });
    this.send();
  }

  clear() {
    Object.assign(this, { keys: this.keys.slice(0, this.sending), failure: "", refusal: "" });
    this.changed();
  }

  retry() {
    this.failure = "";
    this.send();
  }

  /** Another device or the camera has moved the game on. @param {TableState} state */
  follow(state) {
    const isSameGame = state.id === this.basis.id;
    // The keys may have been saved though no answer came. Sent again, they count once at most.
    if (this.failure && isSameGame) return state.version > this.triedAt && this.retry();
    const isSame = isSameGame && state.version <= this.basis.version;
    if (this.keys.length && !this.sending && !isSame) this.refuse(t("The game has moved on."));
  }

  /** @param {Key[]} keys */
  saved(keys) {
    Object.assign(this, {
      basis: { id: this.basis.id, version: this.basis.version + 1 },
      keys: this.keys.slice(keys.length),
      lastSent: keys.at(-1),
      sending: 0,
      failure: "",
    });
    if (live.state) this.follow(live.state);
    this.send();
  }

  /** @param {string} reason */
  refuse(reason) {
    const lost = this.moves.map((move) => (move === STAND ? t("stands") : move)).join(" ");
    this.refusal = lost ? `${reason} ${t("Not counted from here: %(moves)s", { moves: lost })}` : reason;
    Object.assign(this, { keys: [], failure: "", refusedAt: performance.now() });
    clearTimeout(this.timer);
    this.timer = setTimeout(() => Object.assign(this, { refusal: "" }).changed(), TELLS_FOR_MS);
    this.changed();
  }

  async send() {
    if (this.isPending || !live.state || !this.keys.length) return this.changed();
    const [first] = this.keys;
    if (first.value === this.lastSent?.value && first.at - this.lastSent.at < DOUBLE_TAP_MS) {
      return this.refuse(t("That looked like a double tap."));
    }
    const count = first.value === STAND ? 1 : diceWanted(live.state);
    if (!count) return this.refuse(t("The game is over."));
    if (this.keys.length >= count) await this.save(this.keys.slice(0, count));
    this.changed();
  }

  /** @param {Key[]} keys */
  async save(keys) {
    this.sending = keys.length;
    this.triedAt = live.state?.version ?? 0;
    this.changed();
    try {
      await play(this.basis, keys[0].isEarly ? "stop" : keys.map(({ value }) => value).join(""));
      this.saved(keys);
    } catch (error) {
      this.sending = 0;
      if (!(error instanceof Refusal)) throw error;
      if (error.status && error.status < 500) return this.refuse(error.isStale ? t("The game has moved on.") : error.message);
      this.failure = error.message;
      if (live.state) this.follow(live.state);
    }
  }
}

/** It outlives the table view, so that a look at another page loses no tap. */
export const outbox = new Outbox();
live.addEventListener("change", () => live.state && outbox.follow(live.state));
live.addEventListener("connected", () => outbox.failure && outbox.retry());
addEventListener("beforeunload", (event) => outbox.failure && event.preventDefault());
