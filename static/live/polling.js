// Asks the server what has changed, one request at a time, so that an old answer never follows
// a newer one.
"use strict";

const LIVELY = 500;
const QUIET = 2000;
const HIDDEN = 10000; // only for a player, whose tab's title must still say "Your turn"
const QUIET_AFTER = 60000;

const poller = document.getElementById("poller");
const offline = document.getElementById("offline");
let ticket = "";
let changedAt = Date.now();
let timer;
let sentAt = Date.now();

function pollNow() {
  ticket = ""; // the short path may be a moment out of date
  htmx.trigger(poller, "poll");
}

function schedule() {
  clearTimeout(timer);
  if (document.hidden && !("plays" in poller.dataset)) return;
  const isLively = offline.hidden && Date.now() - changedAt < QUIET_AFTER;
  const pause = document.hidden ? HIDDEN : isLively ? LIVELY : QUIET;
  timer = setTimeout(() => htmx.trigger(poller, "poll"), Math.max(100, sentAt + pause - Date.now()));
}

poller.addEventListener("htmx:configRequest", ({ detail }) => {
  sentAt = Date.now();
  detail.parameters.version = poller.dataset.version;
  detail.parameters.ticket = ticket;
});

poller.addEventListener("htmx:afterRequest", ({ detail: { xhr, successful } }) => {
  // The link was replaced, this person removed, or Initiative undone: a page must say what now.
  if (xhr.status === 404) return location.replace(poller.dataset.home ?? location.pathname);
  if (xhr.getResponseHeader("HX-Redirect")) return;
  offline.hidden = Boolean(successful);
  if (!successful) setErrorText(offline, xhr);
  const header = (name) => xhr.getResponseHeader(`${poller.dataset.headers}-${name}`);
  if (successful && header("Ticket")) {
    ticket = header("Ticket");
    poller.dataset.version = header("Version");
    poller.dataset.stateVersion = header("State-Version") ?? "";
  }
  if (xhr.status === 200) {
    changedAt = Date.now();
    document.dispatchEvent(new Event("live:changed"));
  }
  schedule();
});

document.addEventListener("visibilitychange", () => (document.hidden ? schedule() : pollNow()));
addEventListener("online", pollNow);
addEventListener("DOMContentLoaded", schedule);
