// When the server closes a socket for good, as after a sign-out, the page says so and does not call again.
const SESSION_CHANGED = 4409;
const SIGNED_OUT = ["signed_out", "unauthenticated"];
let reason = { message: document.body.dataset.failed };

/** Whether this frame is about the login and not about a move. The socket closes next. */
export function isParting(frame) {
  if (frame.type === "ERROR") reason = frame;
  return [...SIGNED_OUT, "account_closed", "session_changed"].includes(frame.code);
}

/** A refusal closes with 4000 plus its HTTP status. */
export function isFinal(code) {
  return code >= 4400 && code < 4500 && code !== SESSION_CHANGED;
}

/** The wait before calling again. A renewed session's cookie must reach the browser first. */
export function delayAfter(code) {
  return code === SESSION_CHANGED ? 2000 : 0;
}

/** One socket has learnt it, so the page's other one need not call to find out. */
export function saysSignedOut() {
  return Boolean(document.querySelector("#ended [data-log-in]:not([hidden])"));
}

export function sayEnded() {
  const notice = document.getElementById("ended");
  if (!notice.hidden) return;
  const signedOut = SIGNED_OUT.includes(reason.code);
  if (!signedOut) notice.querySelector("p").textContent = reason.message;
  notice.querySelector(signedOut ? "[data-log-in]" : "[data-reload]").hidden = false;
  notice.hidden = false;
}
