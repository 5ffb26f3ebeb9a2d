// On every page of a logged-in player: the bell, and any chats.
import { toast } from "../js/toast.js";
import { mountChats } from "./chat.js";
import { connect, listen } from "./line.js";

// A message that is read as it arrives must not make the bell blink.
const SETTLE_MS = 300;
const bell = document.getElementById("bell");
const badge = bell.querySelector(".bell-count");
let settling;
let missedNews = false;

function showCount(count) {
  badge.textContent = count;
  badge.hidden = !count;
}

/** Refreshing the inbox marks it as read, so that waits until someone is looking. */
function refreshLists() {
  missedNews = document.hidden;
  if (!missedNews) document.body.dispatchEvent(new CustomEvent("social:news"));
}

function announce({ text, url }) {
  if (url === location.pathname || document.body.dataset.status === "playing" || document.getElementById("cards")) return;
  // A game's ending already shows what it earned, and the toast would cover its score.
  if ([...document.querySelectorAll(".gains a")].some((gain) => gain.pathname === url)) return;
  toast(text, "info");
  const link = Object.assign(document.createElement("a"), { href: url || bell.href, textContent: bell.dataset.see });
  document.querySelector(".toast").append(" ", link);
}

listen((frame) => {
  if (frame.type === "INBOX") {
    clearTimeout(settling);
    settling = setTimeout(showCount, SETTLE_MS, frame.count);
    // A higher count is news that came while the line was down.
    if (frame.news || frame.count > Number(badge.textContent)) refreshLists();
    if (frame.news) announce(frame.news);
  } else if (frame.type === "PING" && !document.hidden && !document.activeElement.closest("#circle")) {
    document.body.dispatchEvent(new CustomEvent("social:beat"));
  } else if (frame.type === "ERROR") {
    toast(frame.message);
  }
});
document.addEventListener("visibilitychange", () => missedNews && refreshLists());
document.addEventListener("htmx:afterSettle", mountChats);
mountChats();
connect();
