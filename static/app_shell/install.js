// Without HTTPS a browser has no `serviceWorker` and offers no installation, and the site does without.
// After the load, so that a weak line serves the page first. A private window may refuse.
addEventListener("load", () => navigator.serviceWorker?.register("/sw.js").catch(() => {}));

// The browser's own banner would cover a game. The footer has a button in its place.
addEventListener("beforeinstallprompt", (offer) => {
  offer.preventDefault();
  const button = document.getElementById("install-app");
  button.hidden = false;
  button.onclick = () => {
    button.hidden = true;
    offer.prompt();
  };
});
