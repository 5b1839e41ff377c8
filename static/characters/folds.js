// A fold that has an id stays open when htmx redraws it.
"use strict";

let openFolds = [];

document.addEventListener("htmx:beforeSwap", () => {
  openFolds = [...document.querySelectorAll("details[id][open]")].map((fold) => fold.id);
});

document.addEventListener("htmx:afterSwap", () => {
  for (const id of openFolds) document.getElementById(id)?.setAttribute("open", "");
});
