// Tells a tap on a tile from a drag, with a finger or a mouse.
import { board, slots, tileOf } from "./board.js";

const DRAG_AFTER_PX = 8;
// A thumb hides what it holds, so a drop counts a little above and below a row.
const REACH_PX = 28;

function targetAt(x, y) {
  for (const zone of ["row", "rack"]) {
    const boxes = slots[zone].map((slot) => slot.getBoundingClientRect());
    if (y < boxes[0].top - REACH_PX || y > boxes[0].bottom + REACH_PX) continue;
    const gaps = boxes.map((box) => Math.abs(x - box.left - box.width / 2));
    return { zone, index: gaps.indexOf(Math.min(...gaps)) };
  }
  return null;
}

function highlight(target) {
  board.querySelector(".is-target")?.classList.remove("is-target");
  if (target) slots[target.zone][target.index].classList.add("is-target");
}

/** `onDrop` gets the tile and `{zone, index}`, or null for a drop outside both rows. */
export function handleTiles({ onTap, onDrop }) {
  let held = null;
  let dragged = false;

  board.addEventListener("pointerdown", (event) => {
    const element = event.target.closest("button.word-tile");
    if (!element || !event.isPrimary || event.button) return;
    [held, dragged] = [{ element, x: event.clientX, y: event.clientY }, false];
    element.setPointerCapture(event.pointerId);
  });
  board.addEventListener("pointermove", (event) => {
    if (!held || !event.isPrimary) return;
    const [x, y] = [event.clientX - held.x, event.clientY - held.y];
    dragged ||= Math.hypot(x, y) > DRAG_AFTER_PX;
    if (!dragged) return;
    held.element.classList.add("is-dragged");
    held.element.style.translate = `${x}px ${y}px`;
    highlight(targetAt(event.clientX, event.clientY));
  });
  for (const type of ["pointerup", "pointercancel"]) {
    addEventListener(type, (event) => {
      if (!held || !event.isPrimary) return;
      const { element, x, y } = held;
      const tile = tileOf(element);
      held = null;
      element.classList.remove("is-dragged");
      highlight(null);
      if (!tile || !dragged) return;
      // A thumb that slips a little meant a tap.
      const slipped = Math.hypot(event.clientX - x, event.clientY - y) < element.offsetWidth / 3;
      if (type === "pointerup" && slipped) onTap(tile);
      else onDrop(tile, type === "pointerup" ? targetAt(event.clientX, event.clientY) : null);
    });
  }
  board.addEventListener("click", (event) => {
    const element = event.target.closest("button.word-tile");
    const byKeyboard = event.detail === 0;
    if (!element || (dragged && !byKeyboard)) return;
    onTap(tileOf(element));
  });
}
