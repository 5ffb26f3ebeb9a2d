// Turns web push on and off for this browser. A child with `data-when` shows in the states that it lists.
import { toast } from "../js/toast.js";
import { keep, recall } from "../live/preferences.js";

const ASK_AGAIN_MS = 30 * 24 * 3600 * 1000;

class Refusal extends Error {}

// With htmx's headers, a refusal comes back as plain text.
async function ask(url, fields) {
  const headers = { ...JSON.parse(document.body.getAttribute("hx-headers")), "HX-Request": "true" };
  const reply = await fetch(url, fields ? { method: "POST", headers, body: new URLSearchParams(fields) } : { headers });
  if (reply.ok) return reply;
  throw reply.headers.get("Content-Type")?.startsWith("text/plain") ? new Refusal(await reply.text()) : new Error(reply.status);
}

class PushSwitch extends HTMLElement {
  connectedCallback() {
    this.onclick = ({ target }) => this.press(target.closest("[data-do]"));
    // Without a line, there is nothing to offer.
    if (isSecureContext) this.start().catch(() => {});
  }

  async start() {
    this.show(await this.state());
  }

  async state() {
    // Only iOS has `standalone`, and it keeps push for installed apps.
    if (!("PushManager" in window)) return navigator.standalone === false ? "install" : "unsupported";
    if (Notification.permission === "denied") return "denied";
    this.push = (await navigator.serviceWorker.ready).pushManager;
    const { key, endpoint } = await (await ask(this.dataset.url)).json();
    this.key = key;
    return endpoint && endpoint === (await this.push.getSubscription())?.endpoint ? "on" : "off";
  }

  show(state) {
    for (const child of this.querySelectorAll("[data-when]")) child.hidden = !child.dataset.when.split(" ").includes(state);
    this.hidden = false;
  }

  async press(button) {
    if (!button || button.classList.contains("is-sending")) return;
    button.classList.add("is-sending");
    try {
      await this[button.dataset.do]();
      if (button.closest("[hidden]")) this.querySelector(":scope :not([hidden]) > :is(a, button):not([hidden])")?.focus();
    } catch (error) {
      toast(error instanceof Refusal ? error.message : this.dataset.failed);
    }
    button.classList.remove("is-sending");
  }

  async turnOn() {
    // First of all: Safari asks only during the tap.
    const permission = await Notification.requestPermission();
    if (permission !== "granted") return this.show(permission === "denied" ? "denied" : "off");
    // What is left of an earlier login may be dead at its service, or made for another key.
    await (await this.push.getSubscription())?.unsubscribe();
    const { endpoint, keys } = (await this.push.subscribe({ userVisibleOnly: true, applicationServerKey: this.key })).toJSON();
    await ask(this.dataset.url, { endpoint, ...keys, daily: this.querySelector("[name=daily]:checked") ? "on" : "" });
    this.show("on");
  }

  async turnOff() {
    await ask(this.dataset.stopUrl, {});
    this.show("off");
    keep("push-declined", Date.now());
    await (await this.push.getSubscription())?.unsubscribe();
  }
}

// Shown only to someone who can say yes, and has not lately said no.
class PushOffer extends PushSwitch {
  async start() {
    if (Date.now() - recall("push-declined") < ASK_AGAIN_MS) return;
    const state = await this.state();
    if (state === "off" || state === "install") this.show(state);
  }

  decline() {
    keep("push-declined", Date.now());
    this.hidden = true;
  }
}

customElements.define("push-switch", PushSwitch);
customElements.define("push-offer", PushOffer);
