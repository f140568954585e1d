// Who sits where round the table. A side is in degrees clockwise from the top of the table's picture.
import { facts } from "../common/language.js";
import { stillSeated } from "../common/words.js";

export const FULL_TURN = 360;
const FEWEST_ROWS = 3;
// Someone who is put this near to another player takes that player's place.
const SAME_PLACE_DEGREES = 12;
const ROOM_FOR_A_NAME_DEGREES = 30;

/**
 * A row of the form. Its `side` is null while it is simply spread out among the others.
 * @typedef {{ name: string, side: number | null, isPlacedOnCamera: boolean }} Seat
 */

/** @type {(name?: string, side?: number | null) => Seat} */
const newSeat = (name = "", side = null) => ({ name, side, isPlacedOnCamera: false });
const clockwiseFrom = (start, side) => (side - start + FULL_TURN) % FULL_TURN;
const degreesApart = (one, other) => Math.min(clockwiseFrom(one, other), clockwiseFrom(other, one));

/** The sides known of those players, in a form that can be sent. @param {TableState} state @param {string[]} names */
export const knownSides = (state, names) =>
  Object.fromEntries(Object.entries(state.sides).filter(([name]) => names.includes(name)));

/** @param {number[]} sides */
function areClockwise(sides) {
  const turned = sides.map((side) => clockwiseFrom(sides[0], side));
  return turned.every((side, place) => !place || side >= turned[place - 1]);
}

export class Seating {
  /** @param {TableState | null | undefined} last the game whose players are offered again */
  constructor(last) {
    const names = last ? stillSeated(last) : [];
    this.lastSides = new Map(Object.entries(last?.sides ?? {}));
    // Sides that the camera got wrong must not change the order in which the table has just played.
    if (!areClockwise(names.flatMap((name) => this.lastSides.get(name) ?? []))) this.lastSides.clear();
    /** In clockwise order, with empty ones to type in. */
    this.seats = names.map((name) => newSeat(name, this.lastSides.get(name)));
    this.makeRoom();
  }

  get taken() {
    return this.seats.filter(({ name }) => name.trim());
  }

  /** Each player's side. Those who have none are spread evenly between their neighbours who have. */
  get places() {
    const { taken } = this;
    const at = (place) => taken[(place + taken.length) % taken.length];
    /** @param {number} place */
    function sideAt(place) {
      if (taken.every(({ side }) => side === null)) return (place * FULL_TURN) / taken.length;
      let [before, after] = [place, place + 1];
      while (at(before).side === null) before -= 1;
      while (at(after).side === null) after += 1;
      const start = Number(at(before).side);
      const gap = at(before) === at(after) ? FULL_TURN : clockwiseFrom(start, at(after).side);
      return (start + (gap * (place - before)) / (after - before)) % FULL_TURN;
    }
    return new Map(taken.map((seat, place) => [seat, sideAt(place)]));
  }

  get players() {
    return this.taken.map(({ name }) => name.trim());
  }

  /** Only those that say where someone sits before the camera, since the referee trusts them. */
  get sides() {
    const known = this.taken.filter(
      ({ name, side, isPlacedOnCamera }) => isPlacedOnCamera || this.lastSides.get(name.trim()) === side,
    );
    return Object.fromEntries(known.map(({ name, side }) => [name.trim(), side]));
  }

  /** Keep a row free for the next name. If newcomers crowd one gap, everyone moves up, and no side is known any more. */
  makeRoom() {
    const places = [...this.places];
    const isCrowded = ([seat, side], place) =>
      seat.side === null && degreesApart(side, places.at(place - 1)?.[1]) < ROOM_FOR_A_NAME_DEGREES;
    if (places.some(isCrowded)) for (const seat of this.seats) Object.assign(seat, newSeat(seat.name));
    const isFull = () => this.seats.every(({ name }) => name) && this.seats.length < facts.limits.players;
    while (this.seats.length < FEWEST_ROWS || isFull()) this.seats.push(newSeat());
  }

  /** @param {string} name */
  add(name) {
    const free = this.seats.find((seat) => !seat.name.trim());
    if (free) free.name = name;
    this.makeRoom();
  }

  /** @param {number} row */
  remove(row) {
    this.seats.splice(row, 1);
    this.makeRoom();
  }

  /** The player changes places with the one before. @param {number} row */
  moveUp(row) {
    const [upper, lower] = this.seats.slice(row - 1);
    [upper.name, lower.name] = [lower.name, upper.name];
  }

  /** Move one player, and leave the others where they are shown. @param {Seat} seat @param {number} side @param {boolean} isOnCamera */
  move(seat, side, isOnCamera) {
    for (const [one, place] of this.places) one.side = place;
    Object.assign(seat, { side: clockwiseFrom(0, Math.round(side)), isPlacedOnCamera: isOnCamera });
    const { taken } = this;
    const turned = (one) => clockwiseFrom(taken[0].side, one.side);
    const free = this.seats.filter((one) => !taken.includes(one));
    this.seats = [...[...taken].sort((one, other) => turned(one) - turned(other)), ...free.map(() => newSeat())];
  }

  /** As `move`, but whoever sits there gets the place that is left. @param {Seat} seat @param {number} side @param {boolean} isOnCamera */
  put(seat, side, isOnCamera) {
    const { places } = this;
    const left = places.get(seat) ?? side;
    const ousted = this.taken.find((one) => one !== seat && degreesApart(places.get(one), side) < SAME_PLACE_DEGREES);
    if (ousted && degreesApart(left, side) >= SAME_PLACE_DEGREES) this.move(ousted, left, false);
    this.move(seat, side, isOnCamera);
  }
}
