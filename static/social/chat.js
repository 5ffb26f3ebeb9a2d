// Brings each `[data-chat]` to life. Messages leave by HTTP, which can refuse them, and arrive by the socket.
import { toast } from "../js/toast.js";
import { listen, send } from "./line.js";

const chats = new Map();

function showTimes(root) {
  for (const time of root.querySelectorAll("time:empty")) {
    const moment = new Date(time.dateTime);
    const day = moment.toDateString() === new Date().toDateString() ? {} : { day: "2-digit", month: "short" };
    time.textContent = moment.toLocaleString(document.documentElement.lang, { ...day, hour: "2-digit", minute: "2-digit" });
  }
}

class Chat {
  unread = 0;
  inView = false;
  // A message that the line lost, on its way there or back.
  unanswered = null;

  constructor(root) {
    this.root = root;
    this.key = root.dataset.chat;
    this.fold = root.querySelector("details");
    this.log = root.querySelector(".chat-log");
    this.list = this.log.querySelector("ol");
    this.older = root.querySelector("[data-older]");
    this.form = root.querySelector("form");
    this.field = this.form.elements.message;

    this.older.addEventListener("click", () => this.loadOlder());
    this.field.addEventListener("keydown", (event) => this.keyPressed(event));
    // Tapping Send must not close a phone's keyboard.
    this.form.querySelector("button").addEventListener("mousedown", (event) => event.preventDefault());
    root.addEventListener("htmx:afterRequest", ({ detail }) => {
      if (detail.elt === this.form) this.unanswered = detail.xhr.status ? null : detail.requestConfig.parameters.message;
      if (detail.successful) this.done(detail);
    });
    this.fold?.addEventListener("toggle", () => this.fold.open && this.unfolded());
    // Left with the focus, the bar would take the Space key from the buzzer.
    this.fold?.firstElementChild.addEventListener("click", (event) => event.detail && event.currentTarget.blur());
    new IntersectionObserver((entries) => {
      this.inView = entries.at(-1).isIntersecting;
      this.markRead();
    }).observe(this.log);
    showTimes(root);
  }

  update({ shown, ids, html, reset, older, unread, closed }) {
    const oldest = older && !reset ? ids[0] : 0;
    for (const item of [...this.list.children]) {
      if (Number(item.dataset.id) >= oldest && !ids.includes(Number(item.dataset.id))) item.remove();
    }
    for (const [id, markup] of Object.entries(html)) this.place(Number(id), markup);
    if (reset || !older) this.older.hidden = !older;
    this.refresh();
    this.root.hidden = !shown;
    this.form.hidden = Boolean(closed);
    this.root.querySelector(".chat-closed").textContent = closed ?? "";
    this.unread = unread;
    const badge = this.root.querySelector("[data-unread]");
    if (badge) {
      badge.firstElementChild.textContent = unread;
      badge.hidden = !unread || this.fold.open;
    }
    this.markRead();
  }

  /** The server takes a repeated form once. A message that has been changed since waits for its author. */
  reconnected() {
    send({ type: "FOLLOW", key: this.key });
    if (this.field.value === this.unanswered) htmx.trigger(this.form, "submit");
  }

  place(id, markup) {
    const item = document.createRange().createContextualFragment(markup).firstElementChild;
    const next = [...this.list.children].find((other) => Number(other.dataset.id) >= id);
    if (Number(next?.dataset.id) !== id) this.list.insertBefore(item, next ?? null);
    // Replacing an unchanged message would have a screen reader say it again.
    else if (next.dataset.read !== item.dataset.read) next.replaceWith(item);
  }

  refresh() {
    showTimes(this.list);
    htmx.process(this.list);
  }

  markRead() {
    const last = this.list.lastElementChild;
    if (this.unread && last && this.inView && !document.hidden && (this.fold?.open ?? true)) {
      send({ type: "READ", key: this.key, upTo: Number(last.dataset.id) });
    }
  }

  unfolded() {
    this.root.scrollIntoView({ block: "nearest" });
    this.markRead();
  }

  async loadOlder() {
    try {
      const response = await fetch(this.older.dataset.older + this.list.firstElementChild.dataset.id);
      const { html, older } = await response.json();
      this.list.insertAdjacentHTML("afterbegin", html);
      this.older.hidden = !older;
      this.refresh();
    } catch {
      toast(document.body.dataset.offline);
    }
  }

  done({ elt, requestConfig }) {
    if (elt !== this.form) return toast(this.root.dataset.reported, "success");
    // On a slow line the next message may have been begun.
    const sent = requestConfig.parameters.message;
    if (this.field.value.startsWith(sent)) this.field.value = this.field.value.slice(sent.length);
    this.log.scrollTop = this.log.scrollHeight;
  }

  /** What is typed here is not for the game, except a Space that begins no message. */
  keyPressed(event) {
    event.stopPropagation();
    if (event.key === " " && !this.field.value && document.body.dataset.status === "playing") {
      event.preventDefault();
      this.field.blur();
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key: " ", code: "Space", bubbles: true, cancelable: true }));
    }
  }
}

export function mountChats() {
  for (const root of document.querySelectorAll("[data-chat]")) {
    if (chats.get(root.dataset.chat)?.root === root) continue;
    chats.set(root.dataset.chat, new Chat(root));
    send({ type: "FOLLOW", key: root.dataset.chat });
  }
}

listen((frame) => {
  if (frame.type === "OPEN") chats.forEach((chat) => chat.reconnected());
  else if (frame.type === "CHAT") chats.get(frame.key).update(frame);
});
document.addEventListener("visibilitychange", () => chats.forEach((chat) => chat.markRead()));
