// Sending commands from the live page, and making "Your turn" hard to miss.
"use strict";

const live = document.getElementById("live");
const dialog = document.getElementById("dialog");
const chat = document.getElementById("chat");
const beacon = document.getElementById("beacon");
const battleName = () => document.querySelector("#heading h1").textContent.trim();
const siteName = document.title.slice(battleName().length);
let wasCalled = false;

// The call follows someone who has scrolled down to the log.
new IntersectionObserver((seen) => (beacon.hidden = seen.at(-1).isIntersecting)).observe(
  document.getElementById("call"),
);
beacon.addEventListener("click", () => scrollTo(0, 0));

function showChanges() {
  const call = document.querySelector("#call.yours span");
  const plainTitle = battleName() + siteName; // the battle may have been renamed
  if (call && !wasCalled) {
    document.dispatchEvent(new Event("live:called"));
    sounds.play("chime");
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
  }
  wasCalled = Boolean(call);
  document.title = call ? `▶ ${call.textContent} · ${plainTitle}` : plainTitle;
  beacon.textContent = call ? `↑ ${call.textContent}` : "";
  for (const undo of document.querySelectorAll("[data-undoes]")) {
    document.querySelector(`[data-entry="${undo.dataset.undoes}"]`)?.classList.add("undone");
  }
  const company = document.getElementById("company")?.dataset.users.split(" ") ?? [];
  for (const offer of document.querySelectorAll("[data-if-gone]")) {
    offer.hidden = !company.includes(poller.dataset.user) || company.includes(offer.dataset.ifGone);
  }
  if (chat) for (const button of document.querySelectorAll(".fighter .opens")) button.hidden = false;
}
showChanges();
document.addEventListener("live:changed", showChanges);

// An update leaves out the keys of the GM's "Act for…" unless it is open.
poller.addEventListener("htmx:configRequest", ({ detail }) => {
  const fold = document.querySelector("#act-for[open]");
  if (fold) detail.parameters.fold = fold.querySelector("#turn") ? "open" : "empty";
  if (detail.parameters.fold === "empty") detail.parameters.ticket = "";
});
document.addEventListener("toggle", ({ target }) => target.matches("#act-for[open]") && pollNow(), true);

// A refusal goes once the battle has moved on: at once if that makes it this person's turn.
const isAwaited = () => Boolean(document.querySelector("#call.yours"));
let wasAwaited = isAwaited();
document.addEventListener("live:changed", () => {
  const refusal = document.querySelector("#feedback [data-version]");
  if (refusal && Number(poller.dataset.version) > Number(refusal.dataset.version)) {
    setTimeout(() => refusal.remove(), isAwaited() && !wasAwaited ? 0 : READING_MS);
  }
  wasAwaited = isAwaited();
});

on("click", ".fighter .opens", (button) => {
  const address = document.getElementById("open-fighter").href;
  htmx.ajax("get", `${address}?fighter=${button.parentElement.dataset.fighter}`, dialog);
});

dialog.addEventListener("htmx:afterSwap", () => {
  if (dialog.open) return;
  const words = dialog.querySelector("[name=words]");
  if (words) words.value ||= description();
  dialog.showModal();
});
dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
on("click", ".menu-items :is(a, button)", (item) => (item.closest(".menu").open = false));

function showWhisperNote(box) {
  document.getElementById("whisper-note").hidden = !/^\s*\/w(hisper)?\s/i.test(box.value);
}
on("input", "#chat [name=text]", showWhisperNote);

// What is in the box goes with a move, unless it is a command, a roll or out of character.
function description() {
  const words = chat.elements.text.value.trim().replace(/^\/(me|em) +/i, "");
  return /^\W*[/\\／]|^[(（]|^!r|^q ?\d|^\d*d\d|^e ?\d*[.!]?$/i.test(words) ? "" : words;
}

live.addEventListener("htmx:configRequest", ({ detail }) => {
  const instead = detail.triggeringEvent?.submitter?.getAttribute("formaction");
  if (instead) detail.path = instead;
  if (detail.elt === chat) detail.parameters.state_version = poller.dataset.stateVersion;
  const isMove = detail.elt.matches("[data-takes-words]") && !/\/(end|wait|standing|waive)\/$/.test(detail.path);
  if (isMove) detail.parameters.words = description();
});

// On the request itself, since an update may have taken its form off the page meanwhile.
live.addEventListener("htmx:beforeSend", ({ detail: { xhr, elt: form, requestConfig } }) => {
  if (requestConfig.verb !== "post") return;
  const sent = requestConfig.formData;
  xhr.addEventListener("load", () => {
    const nextKey = xhr.getResponseHeader("Battle-Next-Key");
    if (nextKey) {
      form.elements.key.value = nextKey;
      if (dialog.contains(form)) {
        dialog.close();
        document.getElementById("feedback").replaceChildren();
      }
      const typed = chat.elements.text;
      const isSent = form === chat ? typed.value === sent.get("text") : sent.get("words") === (description() || false);
      if (isSent) typed.value = "";
      typed.dispatchEvent(new Event("input", { bubbles: true }));
    } else if (form.elements.epoch) {
      // Now that they have been told of an undo, let them send what they typed again.
      const current = document.querySelector("#panel [name=epoch]");
      if (current) form.elements.epoch.value = current.value;
    }
    pollNow();
  });
});
