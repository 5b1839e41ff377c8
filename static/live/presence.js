// Tells the server that this tab is here, away or typing, apart from the poll, which never writes.
"use strict";

const REPORT_MS = 20000;
const TYPING_MS = 5000;
const thisTab = 1 + Math.floor(Math.random() * 1e8);
let reported;
let reportTimer;
let typingTimer;

function report(state = document.hidden ? "away" : typingTimer ? "typing" : "here") {
  reported = state;
  clearTimeout(reportTimer);
  reportTimer = setTimeout(report, REPORT_MS);
  if (!navigator.onLine) return;
  const read = poller.dataset.read ?? "";
  const body = new URLSearchParams({ state, read, tab: thisTab, csrfmiddlewaretoken: csrfToken() });
  // The poll says when the connection is lost, or the session has ended.
  fetch(poller.dataset.here, { method: "POST", body, keepalive: true, headers: { "HX-Request": "true" } }).catch(() => {});
}

function stopTyping() {
  clearTimeout(typingTimer);
  typingTimer = null;
  if (reported === "typing") report();
}

// Not for a line that begins with a slash, which may be a whisper.
on("input", "[data-typing]", (box) => {
  if (!/^[^/／]/.test(box.value.trim())) return stopTyping();
  clearTimeout(typingTimer);
  typingTimer = setTimeout(stopTyping, TYPING_MS);
  if (reported !== "typing") report();
});
on("submit", "form:has([data-typing])", stopTyping);

poller.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.parameters.company = document.getElementById("company").dataset.version;
});
document.addEventListener("visibilitychange", () => reported === "leaving" || report());
addEventListener("pageshow", () => report());
addEventListener("online", () => report());
addEventListener("pagehide", () => report("leaving"));
