// Tapping a fighter on the stage to aim at it, and opening the log or the cards on a phone.
"use strict";

// An ally is for the moves that help, if there are any. It is attacked only from More.
function choiceOf(id) {
  const choice = document.querySelector(`#targets [value="${id}"]`) ?? document.querySelector(`#helped [value="${id}"]`);
  return choice?.closest("#act-for:not([open])") ? null : choice;
}

function showAim() {
  for (const actor of document.querySelectorAll(".actor")) {
    const choice = choiceOf(actor.dataset.fighter);
    actor.classList.toggle("pickable", Boolean(choice));
    actor.classList.toggle("picked", Boolean(choice?.checked));
    actor.classList.toggle("helped", choice?.name === "helped");
  }
}
showAim();
on("change", "#panel [type=radio]", showAim);
document.addEventListener("live:changed", showAim);

on("click", ".actor .body", ({ parentElement: { dataset } }) => {
  const choice = choiceOf(dataset.fighter);
  if (!choice) return document.querySelector(`#fighter-${dataset.fighter} .opens:not([hidden])`)?.click();
  choice.click();
  choice.parentElement.scrollIntoView({ block: "nearest", inline: "nearest" });
});

on("click", ".drops span", () => {
  const more = document.getElementById("more");
  if (more) more.open = true;
});

function followFold({ target }) {
  showAim();
  if (target.matches("#more[open]")) document.getElementById("other-keys").scrollIntoView({ block: "nearest" });
}
document.addEventListener("toggle", followFold, true);

function openUp(what) {
  if (what) live.dataset.open = what;
  else delete live.dataset.open;
  for (const button of document.querySelectorAll(".openers button")) {
    button.setAttribute("aria-pressed", button.value === what);
  }
}
on("click", ".openers button", ({ value }) => openUp(live.dataset.open === value ? "" : value));
on("click", "#latest", () => openUp(live.dataset.open === "log" ? "" : "log"));
document.addEventListener("live:called", () => openUp(""));

// The GM gives Style on the post that asks for it, as well as in the panel.
function offerStyle() {
  const asked = document.querySelector("#panel .style-keys");
  const post = asked && document.querySelector("#log .entry:not(.undone) [data-described]");
  for (const old of document.querySelectorAll("#log .style-keys")) {
    if (old.parentElement !== post) old.remove();
  }
  if (post && !post.querySelector(".style-keys")) htmx.process(post.appendChild(asked.cloneNode(true)));
}
offerStyle();
document.addEventListener("live:changed", offerStyle);
