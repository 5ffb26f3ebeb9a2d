// The player's tiles and where they lie. The server checks and scores the word again.
export const JOKER = "?";
const SLOTS = 7;
const FULL_ROW_BONUS = 10;

/** Tiles that are still there keep their place; new ones take the places that came free. */
function refill(held, faces, yellow) {
  const fresh = [...faces];
  const kept = held.map((tile) => fresh.includes(tile.face) && fresh.splice(fresh.indexOf(tile.face), 1) && tile);
  const made = fresh.map((face) => ({ face, letter: face, yellow }));
  return [...kept.map((tile) => tile || made.shift()), ...made].filter(Boolean);
}

export class Hand {
  layout = "";
  rack = [];
  yellows = [];
  row = Array(SLOTS).fill(null);

  constructor(values) {
    this.values = values;
  }

  /** A word prepared during the opponent's turn stays on the row. */
  sync({ layout, rack, yellows }) {
    if (layout !== this.layout) {
      const unplayed = this.rack.map((tile) => (this.row.includes(tile) ? { face: null } : tile));
      this.recall();
      [this.rack, this.yellows] = [unplayed, []];
    }
    this.layout = layout;
    this.rack = refill(this.rack, rack, false);
    this.yellows = refill(this.yellows, yellows, true);
    this.row = this.row.map((tile) => (this.tiles.includes(tile) ? tile : null));
  }

  get tiles() {
    return [...this.yellows, ...this.rack];
  }

  get free() {
    return this.tiles.filter((tile) => !this.row.includes(tile));
  }

  /** On a taken slot, a tile from the row swaps; one from the rack pushes the others along if there is room. */
  place(tile, slot = this.row.indexOf(null)) {
    if (slot < 0) return;
    const from = this.row.indexOf(tile);
    const hole = this.row.indexOf(null, slot);
    if (from >= 0) this.row[from] = this.row[slot];
    else if (hole >= 0) this.row.copyWithin(slot + 1, slot, hole);
    else this.lift(this.row[slot]);
    this.row[slot] = tile;
  }

  lift(tile) {
    this.row = this.row.map((laid) => (laid === tile ? null : laid));
    tile.letter = tile.face;
  }

  recall() {
    this.row.filter(Boolean).forEach((tile) => this.lift(tile));
  }

  /** Prefers a yellow, then the rack, then a joker. Returns whether a tile could be laid. */
  type(letter) {
    const tile = this.free.find(({ face }) => face === letter) ?? this.free.find(({ face }) => face === JOKER);
    if (!tile) return false;
    if (this.row.includes(null)) tile.letter = letter;
    this.place(tile);
    return true;
  }

  lay({ word, jokers, yellows }) {
    this.recall();
    [...word].forEach((letter, slot) => {
      const face = jokers.includes(slot) ? JOKER : letter;
      const tile = this.free.find((one) => one.face === face && one.yellow === yellows.includes(slot));
      tile.letter = letter;
      this.place(tile, slot);
    });
  }

  reorder(tile, place) {
    if (tile.yellow) return;
    this.rack.splice(this.rack.indexOf(tile), 1);
    this.rack.splice(place, 0, tile);
  }

  shuffle() {
    for (let last = this.rack.length - 1; last > 0; last--) {
      const other = Math.floor(Math.random() * last);
      [this.rack[last], this.rack[other]] = [this.rack[other], this.rack[last]];
    }
  }

  /** The word on the row and its score; null if the row is empty or has a gap. */
  get move() {
    const laid = this.row.filter(Boolean);
    if (!laid.length || this.row.slice(0, laid.length).includes(null)) return null;
    const slotsWhere = (test) => laid.flatMap((tile, slot) => (test(tile) ? [slot] : []));
    const unused = this.free.filter((tile) => tile.yellow);
    const letters = laid.reduce((sum, { face }, slot) => sum + this.values[face] * (Number(this.layout[slot]) || 1), 0);
    const bonus = laid.length === SLOTS ? FULL_ROW_BONUS : 0;
    const penalty = unused.reduce((sum, { face }) => sum + this.values[face], 0);
    return {
      word: laid.map((tile) => tile.letter).join(""),
      jokers: slotsWhere((tile) => tile.face === JOKER),
      yellows: slotsWhere((tile) => tile.yellow),
      gift: laid.filter((_, slot) => this.layout[slot] === "W").map((tile) => tile.face),
      letters,
      bonus,
      penalty,
      doubled: !unused.length,
      total: unused.length ? letters + bonus - penalty : 2 * (letters + bonus),
    };
  }
}
