// The box. What is typed stays on the device until the server has it, and is sent until it does.
"use strict";

const box = document.getElementById("box");
const { text, key } = box.elements;
const boxNote = document.getElementById("box-note");
const keptAs = `${document.body.dataset.draftPrefix} ${room.dataset.room}`; // a battle's box shares it
let unsent = null; // a post that got no answer

function show() {
  text.style.height = "auto";
  text.style.height = `${text.scrollHeight + 2}px`;
  const isWhisper = /^\s*\/w(hisper)?\s/i.test(text.value);
  const whisper = isWhisper ? "A whisper. The GMs can read it too." : "";
  boxNote.textContent = unsent && !box.matches(".htmx-request") ? "Not sent yet. It will go by itself." : whisper;
}

function keep() {
  show();
  const kept = { text: text.value, key: key.value, speaker: box.elements.speaker.value, unsent, at: Date.now() };
  localStorage.setItem(keptAs, JSON.stringify(kept));
}

// With the same key, so that it counts once however often it arrives.
function sendAgain() {
  if (unsent && !box.matches(".htmx-request")) htmx.trigger(box, "submit");
}

// A post that is still waiting becomes a draft again, so that no part of it goes without the rest.
text.addEventListener("input", () => {
  if (!box.matches(".htmx-request")) unsent = null;
  keep();
});

box.addEventListener("change", keep);

text.addEventListener("keydown", (event) => {
  const hasKeys = matchMedia("(pointer: fine)").matches;
  if (event.key !== "Enter" || event.shiftKey || !hasKeys) return;
  event.preventDefault();
  box.requestSubmit();
});

box.addEventListener("htmx:configRequest", (event) => {
  if (!text.value.trim()) return event.preventDefault();
  event.detail.parameters.text = unsent ??= text.value;
  keep();
  show();
});

box.addEventListener("htmx:afterRequest", ({ detail: { xhr, requestConfig } }) => {
  const sent = requestConfig.parameters.text;
  const nextKey = xhr.getResponseHeader("Room-Next-Key");
  if (nextKey) {
    key.value = nextKey;
    if (text.value.startsWith(sent)) text.value = text.value.slice(sent.length).trimStart();
    posts.scrollTop = 0;
    pollNow();
  }
  const wasAnswered = xhr.status > 0 && xhr.status < 500 && !xhr.getResponseHeader("Signed-Out");
  if (wasAnswered || text.value !== sent) unsent = null;
  if (wasAnswered && xhr.status !== 200) showTrouble(xhr);
  keep();
});

poller.addEventListener("htmx:afterRequest", ({ detail }) => detail.successful && sendAgain());

{
  const kept = JSON.parse(localStorage.getItem(keptAs));
  if (kept && !text.value) {
    text.value = kept.text;
    unsent = kept.unsent ?? null;
    if (unsent) key.value = kept.key;
    box.querySelector(`[name=speaker][value="${kept.speaker}"]`)?.click();
  }
  show();
}
