// Small conveniences for every page. Each page also works without them.
"use strict";

function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });
}

const clockFace = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

const cookie = (name) => document.cookie.match(`(?:^|; )${name}=([^;]+)`)?.[1] ?? "";

const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

function unfold(element) {
  for (let fold = element; (fold = fold.parentElement.closest("details")); ) fold.open = true;
}

// Read afresh each time: signing in from another tab changes the token.
const csrfToken = () => cookie("csrftoken");

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.verb !== "get") detail.parameters.csrfmiddlewaretoken = csrfToken();
});

on("submit", "form", (form) => {
  for (const field of form.querySelectorAll("[name=csrfmiddlewaretoken]")) field.value = csrfToken();
});

// Sent while signed out, a form goes again as a plain post, which the sign-in page can hold.
let isHeld = false;
document.addEventListener("htmx:beforeOnLoad", (event) => {
  const { xhr, requestConfig: { path, verb, formData, triggeringEvent } } = event.detail;
  if (!xhr.getResponseHeader("Signed-Out")) return;
  if (!isHeld && verb === "post" && triggeringEvent?.type === "submit") {
    isHeld = true;
    const form = make("form", { method: "post", action: path });
    for (const [name, value] of formData) form.append(make("input", { type: "hidden", name, value }));
    document.body.appendChild(form).submit();
  }
  if (isHeld) event.preventDefault(); // or a poll would lead there first, with nothing
});
addEventListener("pageshow", () => (isHeld = false));

const READING_MS = 4000; // a message stays this long, even if its cause has gone
const trouble = document.getElementById("trouble");
let troubleLastsUntil;

// The site sends each error as plain text. With no such response, the element's own text applies.
function setErrorText(element, xhr, fallback) {
  element.dataset.defaultText ??= element.textContent;
  const hasMessage = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  const message = (hasMessage && xhr.responseText) || fallback || element.dataset.defaultText;
  if (element.textContent !== message) element.textContent = message;
}

function showTrouble(xhr) {
  const proxyError = xhr.status && `That did not reach the site: its proxy or tunnel gave error ${xhr.status}.`;
  setErrorText(trouble.firstElementChild, xhr, proxyError);
  troubleLastsUntil = Date.now() + Math.max(READING_MS, 1000 * xhr.getResponseHeader("Retry-After"));
  // An open dialog covers everything outside it.
  (document.querySelector("dialog[open]") ?? document.body).append(trouble);
  trouble.hidden = false;
}

function endTrouble() {
  if (Date.now() > troubleLastsUntil) trouble.hidden = true;
}

// A request that a newer one replaced is no trouble. htmx reports the abort just after it.
document.addEventListener("htmx:sendAbort", () => (trouble.hidden = true));
document.addEventListener("htmx:afterRequest", ({ detail: { elt, successful, xhr } }) => {
  if (elt.closest("[data-own-trouble]")) return successful && endTrouble();
  if (successful) trouble.hidden = true;
  else showTrouble(xhr);
});
addEventListener("online", () => setTimeout(endTrouble, READING_MS));

on("htmx:beforeRequest", "[data-poll]", (_, event) => {
  if (document.hidden) event.preventDefault();
});

on("htmx:afterRequest", "[data-poll]", (warning, { detail }) => {
  const isShown = document.querySelector("[data-poll]:not([hidden])");
  warning.hidden = Boolean(detail.successful || (isShown && isShown !== warning));
  if (!detail.successful) setErrorText(warning, detail.xhr);
});

on("click", "[data-dismiss]", (button) => {
  button.closest(".toast").hidden = true;
});

on("click", "[data-confirm]", (button, event) => {
  if (!confirm(button.dataset.confirm)) event.preventDefault();
});

on("click", "[data-copy]", async (button) => {
  const field = document.getElementById(button.dataset.copy);
  field.select();
  // The clipboard API needs HTTPS, which a home network does not have.
  if (navigator.clipboard) await navigator.clipboard.writeText(field.value);
  else document.execCommand("copy");
  button.textContent = "Copied";
});

on("click", "[data-step]", (button) => {
  const input = button.parentElement.querySelector("input");
  const wanted = (Math.trunc(Number(input.value)) || 0) + Number(button.dataset.step);
  input.value = Math.min(Math.max(wanted, Number(input.min)), Number(input.max));
  const refusal = wanted > Number(input.max) ? input.dataset.tooHigh : "";
  const errors = document.getElementById(`${input.id}_error`);
  if (refusal && errors) errors.textContent = refusal;
  else input.dispatchEvent(new Event("input", { bubbles: true }));
});

// An Enter that confirms an input method's word reaches no handler, and submits no form.
// Safari sends it after the composition has ended, with keyCode 229.
addEventListener(
  "keydown",
  (event) => {
    if (event.key !== "Enter" || !(event.isComposing || event.keyCode === 229)) return;
    event.stopImmediatePropagation();
    if (!event.isComposing) event.preventDefault();
  },
  true,
);

// Enter in a menu's search box goes on to the menu, and does not send the form.
on("keydown", "[data-finds]", (box, event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  box.nextElementSibling.focus();
});

// A preset: data-fill holds the values of other fields in the same form.
on("click", "[data-fill]", (button) => {
  for (const [name, value] of Object.entries(JSON.parse(button.dataset.fill))) {
    button.form.elements[name].value = value;
  }
  button.form.dispatchEvent(new Event("input", { bubbles: true }));
});

document.addEventListener("click", (event) => {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (!menu.contains(event.target)) menu.open = false;
  }
});

on("keydown", ".menu[open]", (menu, event) => {
  if (event.key !== "Escape") return;
  menu.open = false;
  menu.querySelector("summary").focus();
});

htmx.onLoad((root) => {
  for (const time of root.querySelectorAll("time[datetime]")) {
    const when = new Date(time.dateTime);
    time.textContent = when.toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    if (!("brief" in time.dataset)) continue;
    time.title = time.textContent;
    const isToday = when.toDateString() === new Date().toDateString();
    time.textContent = when.toLocaleString([], isToday ? { timeStyle: "short" } : { day: "numeric", month: "short" });
  }
});
