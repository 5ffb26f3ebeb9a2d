// The page's own socket. It comes back by itself, and tells its listeners each time that it opens.
import { delayAfter, isFinal, isParting, sayEnded, saysSignedOut } from "../js/ended.js";

// The server speaks at least every 25 seconds.
const SILENCE_MS = 60000;
const listeners = [];
let socket;
let watchdog;
let failures = 0;
let ended = false;

/** `listener` gets every frame, and `{ type: "OPEN" }` at each connection. */
export function listen(listener) {
  listeners.push(listener);
}

export function send(frame) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(frame));
}

function hear(frame) {
  clearTimeout(watchdog);
  watchdog = setTimeout(connect, SILENCE_MS);
  for (const listener of listeners) listener(frame);
}

export function connect() {
  if (ended || saysSignedOut()) return;
  clearTimeout(watchdog);
  if (socket) {
    socket.onclose = socket.onmessage = null;
    socket.close();
  }
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws/me`);
  socket.onopen = () => hear({ type: "OPEN" });
  socket.onmessage = ({ data }) => {
    const frame = JSON.parse(data);
    if (isParting(frame)) return;
    failures = 0;
    hear(frame);
  };
  socket.onclose = ({ code }) => {
    clearTimeout(watchdog);
    ended = isFinal(code);
    if (ended) return sayEnded();
    watchdog = setTimeout(connect, Math.min(500 * 2 ** failures++, 15000) * (0.5 + Math.random()) + delayAfter(code));
  };
}

addEventListener("online", connect);
addEventListener("pageshow", ({ persisted }) => persisted && connect());
// A phone cuts the line of a page in the background.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden && socket?.readyState === WebSocket.CLOSED) connect();
});
