// The room's connection. A game's own module sends with moves.js, and listens for "room:updated" and "room:refused".
import { delayAfter, isFinal, isParting, sayEnded } from "../js/ended.js";
import { toast } from "../js/toast.js";
import { hear, paint } from "./clock.js";
import { remember } from "./drafts.js";
import * as moves from "./moves.js";
import { guardTaps } from "./taps.js";

// The server pings after about five seconds of silence, so this much is a dead line.
const SILENCE_MS = 7000;
const CONNECTING_MS = 15000;
// A move cannot wait that long. It gets this, plus the time that connecting took, so that a slow line is not cut.
const REPLY_MS = 2000;
const room = document.getElementById("room");
let socket;
let heardAt;
let connectingSince;
let patience;
let afterPush;
let wakeLock;

/** A locked screen cuts the line. Browsers grant this over HTTPS only, some only at a tap, and never to a hidden page. */
function keepAwake() {
  const timed = room.querySelector("[data-deadline], [data-status=playing] [data-keeps-awake], [data-keeps-awake=always]");
  if (timed && !room.hidden && !document.hidden) {
    wakeLock ??= navigator.wakeLock?.request("screen").catch(() => (wakeLock = undefined));
  } else {
    wakeLock?.then((lock) => lock?.release());
    wakeLock = undefined;
  }
}

function synchronise() {
  const sync = document.getElementById("sync").dataset;
  paint();
  document.body.dataset.status = sync.status;
  document.body.dataset.side = sync.side;
  document.getElementById("displaced").hidden = !("displaced" in sync);
  if (sync.status !== "lobby") document.getElementById("join")?.remove();
  keepAwake();
  document.dispatchEvent(new CustomEvent("room:updated"));
}

function refuse(refusal) {
  if (!moves.refused(refusal)) toast(refusal.message);
  document.dispatchEvent(new CustomEvent("room:refused"));
}

function receive(frame) {
  if (frame.type === "PING") {
    hear(frame.now);
    socket.send(JSON.stringify({ type: "PONG", payload: { id: frame.id } }));
  } else if (!isParting(frame)) {
    refuse(frame);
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

/** The notice moves everything below it. */
function showOffline(shown) {
  const guardMovedControls = guardTaps();
  document.getElementById("offline").hidden = !shown;
  guardMovedControls();
}

function end() {
  room.hidden = true;
  delete document.body.dataset.status;
  room.querySelector("dialog[open]")?.close();
  keepAwake();
  sayEnded();
}

htmx.createWebSocket = (url) => {
  heardAt = connectingSince = performance.now();
  patience = undefined;
  return (socket = new WebSocket(url));
};
room.addEventListener("htmx:wsOpen", () => {
  heardAt = performance.now();
  showOffline(false);
});
room.addEventListener("htmx:wsClose", ({ detail: { event, socketWrapper } }) => {
  socket = undefined;
  moves.disconnected();
  // A projector needs nobody's login.
  const needless = event.code === 4401 && document.body.classList.contains("projector");
  if (isFinal(event.code) && !needless) return end();
  showOffline(true);
  // htmx comes back by itself only from a broken line.
  if (![1006, 1011, 1012, 1013].includes(event.code)) setTimeout(socketWrapper.reconnect, 1000 + delayAfter(event.code));
});
room.addEventListener("htmx:wsBeforeMessage", (event) => {
  heardAt = performance.now();
  if (event.detail.message.startsWith("{")) {
    event.preventDefault();
    receive(JSON.parse(event.detail.message));
  } else {
    afterPush = { restoreDrafts: remember(room), guardNewControls: guardTaps() };
  }
});
room.addEventListener("htmx:wsAfterMessage", () => {
  patience ??= REPLY_MS + performance.now() - connectingSince;
  afterPush.restoreDrafts();
  const { now, played } = document.getElementById("sync").dataset;
  hear(now);
  moves.pushed(socket, played?.split(" ") ?? [], refuse);
  synchronise();
  afterPush.guardNewControls();
});
addEventListener("offline", () => socket && abandon());
for (const type of ["visibilitychange", "click"]) document.addEventListener(type, keepAwake);

// The default backs off to a minute, which is several questions.
htmx.config.wsReconnectDelay = (attempt) => Math.min(300 * 2 ** attempt, 2000) * (0.5 + Math.random());
setInterval(() => {
  paint();
  if (!socket) return;
  const silence = socket.readyState === WebSocket.CONNECTING ? CONNECTING_MS : SILENCE_MS;
  if (performance.now() - heardAt > silence || moves.unansweredFor(patience)) abandon();
}, 100);
hear(document.getElementById("sync").dataset.now);
synchronise();
