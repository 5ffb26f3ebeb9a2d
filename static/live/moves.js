// A move is kept until a push names it or the server refuses it, and is sent again on each new connection.
// The server plays an id once, and only for the prompt that the move names.
import { now } from "./clock.js";

// A move that no prompt's end can make too late, such as a referee's pause, is not sent again after this long.
const STALE_MS = 15000;
const waiting = new Map();
const notice = document.getElementById("move-waiting");
let socket;

function transmit(move) {
  socket.send(JSON.stringify(move.frame));
  move.sentAt = performance.now();
}

export function isWaiting(promptId) {
  return [...waiting.values()].some(({ frame }) => frame.promptId === promptId);
}

/** Does nothing, and returns false, if a move for this prompt or the very same move is under way. */
export function send(type, promptId, payload = {}, { accepted, refused, goesStale } = {}) {
  const meaning = JSON.stringify([type, payload]);
  if (isWaiting(promptId) || [...waiting.values()].some((move) => move.meaning === meaning)) return false;
  const moveId = crypto.getRandomValues(new Uint32Array(1))[0].toString(36);
  const move = { frame: { type, promptId, payload, moveId }, meaning, accepted, refused, staleAt: goesStale ? now() + STALE_MS : Infinity };
  waiting.set(moveId, move);
  notice.hidden = false;
  if (socket) transmit(move);
  return true;
}

/** For what may be lost at no cost: it gets no reply, and is not sent again. */
export function hint(type, promptId, payload) {
  socket?.send(JSON.stringify({ type, promptId, payload }));
}

function settle(moveId) {
  const move = waiting.get(moveId);
  waiting.delete(moveId);
  notice.hidden = !waiting.size;
  return move;
}

/** Each push names this player's last moves. The first push of a connection so tells which ones were lost. */
export function pushed(line, played, refuse) {
  for (const moveId of played) settle(moveId)?.accepted?.();
  if (line === socket) return;
  socket = line;
  for (const [moveId, move] of waiting) {
    if (now() < move.staleAt) transmit(move);
    else refuse({ moveId, message: notice.dataset.stale });
  }
}

/** Returns whether the move's sender has shown the message. A frame that could not be read is refused without its id. */
export function refused({ moveId, message }) {
  return (moveId ? [moveId] : [...waiting.keys()]).map((id) => settle(id)?.refused?.(message)).some(Boolean);
}

export function disconnected() {
  socket = undefined;
}

export function unansweredFor(ms) {
  return Boolean(socket) && [...waiting.values()].some(({ sentAt }) => performance.now() - sentAt > ms);
}
