// The room's connection. A game's own module imports `send`, and listens for "room:updated" and "room:refused".
import { toast } from "../js/toast.js";
import { hear, paint } from "./clock.js";
import { remember } from "./drafts.js";

// The server pings every two seconds, so this much silence is a dead line.
const SILENCE_MS = 7000;
const room = document.getElementById("room");
const offline = document.getElementById("offline");
let socket;
let heardAt = performance.now();
let restoreDrafts;

/** Returns whether the move left. None is queued: by the time the line is back, its moment has passed. */
export function send(type, promptId, payload = {}) {
  if (socket?.readyState !== WebSocket.OPEN) {
    toast(document.body.dataset.offline);
    return false;
  }
  socket.send(JSON.stringify({ type, promptId, payload }));
  return true;
}

function synchronise() {
  const sync = document.getElementById("sync").dataset;
  hear(sync.now);
  paint();
  document.body.dataset.status = sync.status;
  document.body.dataset.side = sync.side;
  document.getElementById("displaced").hidden = !("displaced" in sync);
  if (sync.status !== "lobby") document.getElementById("join")?.remove();
  document.dispatchEvent(new CustomEvent("room:updated"));
}

function receive(frame) {
  if (frame.type === "PING") {
    hear(frame.now);
    send("PONG", null, { id: frame.id });
  } else if (document.dispatchEvent(new CustomEvent("room:refused", { detail: frame, cancelable: true }))) {
    toast(frame.message);
  }
}

/** A line that died silently may take minutes to close, so tell htmx now, and ignore it from here on. */
function abandon() {
  const dead = socket;
  const reconnect = dead.onclose;
  dead.onclose = null;
  dead.close();
  reconnect({ code: 1006 });
}

room.addEventListener("htmx:wsOpen", ({ detail }) => {
  socket = detail.event.target;
  heardAt = performance.now();
  offline.hidden = true;
});
room.addEventListener("htmx:wsClose", ({ detail }) => {
  offline.hidden = false;
  socket = undefined;
  // htmx does not come back after a clean close, as when the server stops or fails (4500). Lower 4000s are refusals.
  if ([1000, 1001, 1005, 4500].includes(detail.event.code)) setTimeout(detail.socketWrapper.reconnect, 1000);
});
room.addEventListener("htmx:wsBeforeMessage", (event) => {
  heardAt = performance.now();
  if (event.detail.message.startsWith("{")) {
    event.preventDefault();
    receive(JSON.parse(event.detail.message));
  } else {
    restoreDrafts = remember(room);
  }
});
room.addEventListener("htmx:wsAfterMessage", () => {
  restoreDrafts();
  synchronise();
});
addEventListener("offline", () => socket && abandon());

// The default backs off to a minute, which is several questions.
htmx.config.wsReconnectDelay = (attempt) => Math.min(300 * 2 ** attempt, 2000) * (0.5 + Math.random());
setInterval(() => {
  paint();
  if (socket && performance.now() - heardAt > SILENCE_MS) abandon();
}, 100);
synchronise();
