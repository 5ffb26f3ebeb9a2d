// Draws a hand. Each tile keeps one element, which glides from place to place.
import { animate } from "../live/effects.js";
import { JOKER } from "./hand.js";

export const board = document.getElementById("board");
export const values = JSON.parse(board.dataset.values);
const elements = new Map();

function slotsIn(id, count) {
  const slots = Array.from({ length: count }, () => Object.assign(document.createElement("div"), { className: "slot" }));
  document.getElementById(id).append(...slots);
  return slots;
}

export const slots = { row: slotsIn("row", 7), rack: slotsIn("rack", 7), yellows: slotsIn("yellows", 2) };

export function tileElement(face, yellow = false, tag = "span") {
  const element = document.createElement(tag);
  element.className = `word-tile${yellow ? " word-tile--yellow" : ""}${face === JOKER ? " word-tile--joker" : ""}`;
  element.textContent = face;
  element.dataset.value = values[face];
  return element;
}

export function tileOf(element) {
  return [...elements].find(([, drawn]) => drawn === element)?.[0];
}

export function draw(hand, hint = "") {
  const focused = document.activeElement;
  const before = new Map([...elements].map(([tile, element]) => [tile, element.getBoundingClientRect()]));
  for (const [tile, element] of elements) if (!hand.tiles.includes(tile) && elements.delete(tile)) element.remove();
  slots.row.forEach((slot, index) => {
    slot.dataset.slot = hand.layout[index];
    if (hint[index]) slot.dataset.hint = hint[index];
    else delete slot.dataset.hint;
  });
  hand.tiles.forEach((tile, order) => {
    if (!elements.has(tile)) elements.set(tile, tileElement(tile.face, tile.yellow, "button"));
    const element = elements.get(tile);
    const laidAt = hand.row.indexOf(tile);
    const home = tile.yellow ? slots.yellows[order] : slots.rack[hand.rack.indexOf(tile)];
    const slot = slots.row[laidAt] ?? home;
    element.textContent = tile.letter;
    element.ariaLabel = describe(tile, laidAt, hand.layout[laidAt]);
    if (element.classList.contains("is-dragged")) return;
    element.style.translate = "";
    if (element.parentElement !== slot) slot.append(element);
    glide(element, before.get(tile), order);
  });
  if (board.contains(focused) && focused !== document.activeElement) focused.focus({ preventScroll: true });
}

function describe(tile, laidAt, kind) {
  const { joker, yellow, slotName } = board.dataset;
  const place = laidAt >= 0 && `${slotName} ${laidAt + 1} ${{ W: "W", 2: "2L", 3: "3L", "+": "+10" }[kind] ?? ""}`;
  return [tile.letter, tile.face === JOKER ? joker : values[tile.face], tile.yellow && yellow, place].filter(Boolean).join(", ");
}

function glide(element, from, order) {
  if (!from) {
    const start = element.classList.contains("word-tile--yellow") ? "translateY(-220%) scale(.5)" : "scale(0)";
    animate(element, { transform: [start, "none"] }, { duration: 380, delay: order * 35, fill: "backwards" });
    return;
  }
  element.getAnimations().forEach((running) => running.cancel());
  const to = element.getBoundingClientRect();
  const [x, y] = [from.left - to.left, from.top - to.top];
  if (x || y) animate(element, { transform: [`translate(${x}px, ${y}px)`, "none"], zIndex: [8, 8] }, { duration: 170 });
}

/** `known` is undefined until the lexicon has answered. */
export function preview(hand, { moving, known }) {
  const move = hand.move;
  const empty = !hand.row.some(Boolean);
  const showing = {
    moving,
    waiting: !moving,
    empty,
    gap: !empty && !move,
    laid: move,
    bonus: move?.bonus,
    doubled: move?.doubled,
    penalised: move && !move.doubled,
    gift: move?.gift.length,
    known,
    unknown: known === false,
  };
  for (const element of board.querySelectorAll("[data-when]")) element.hidden = !showing[element.dataset.when];
  document.getElementById("row").classList.toggle("is-known", Boolean(known));
  if (!move) return;
  const figures = { letters: move.letters, penalty: `−${move.penalty}`, total: String(move.total).replace("-", "−") };
  for (const element of board.querySelectorAll("[data-show]")) element.textContent = figures[element.dataset.show];
  document.getElementById("gift").replaceChildren(...move.gift.map((face) => tileElement(face, true)));
  document.getElementById("propose").value = move.word;
}
