// How large and how many frames the link to the table can carry.
const LEVELS = [
  { side: 1280, rate: 15, quality: 0.7 },
  { side: 1280, rate: 10, quality: 0.6 },
  { side: 960, rate: 10, quality: 0.6 },
  { side: 640, rate: 10, quality: 0.6 },
  { side: 640, rate: 6, quality: 0.5 },
];
const ENOUGH_RATE = 10;
// Shares of the time between two frames that sending one takes.
const TOO_BUSY = 0.9;
const IDLE = 0.35;
// One frame that was held up says little about the link.
const MEMORY = 0.15;
const MOST_COUNTED = 3;
const STEPS_DOWN_AFTER_MS = 1500;
const STEPS_UP_AFTER_MS = 8000;
const SPARES_THE_TABLE_MS = 10000;

export class Link {
  place = 0;
  busy = IDLE;
  changedAt = 0;
  sparingUntil = 0;

  get level() {
    const level = LEVELS[this.place];
    return performance.now() < this.sparingUntil ? { ...level, rate: Math.min(level.rate, ENOUGH_RATE) } : level;
  }

  get isPoor() {
    return this.level.rate < ENOUGH_RATE;
  }

  /** A frame took so long to make or to send. */
  note(milliseconds, isTableSlow, now = performance.now()) {
    if (isTableSlow) this.sparingUntil = now + SPARES_THE_TABLE_MS;
    this.busy += MEMORY * (Math.min(MOST_COUNTED, (milliseconds * this.level.rate) / 1000) - this.busy);
    const waited = now - this.changedAt;
    const down = this.busy > TOO_BUSY && waited > STEPS_DOWN_AFTER_MS && this.place < LEVELS.length - 1;
    const up = this.busy < IDLE && waited > STEPS_UP_AFTER_MS && this.place > 0;
    if (!down && !up) return;
    this.place += down ? 1 : -1;
    this.changedAt = now;
  }
}
