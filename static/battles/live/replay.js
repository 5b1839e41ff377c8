// Steps and plays through a battle by moving the slider, which fetches each moment.
"use strict";

const STEP_MS = 1400;
const replay = document.getElementById("replay");
const slider = replay.querySelector("[type=range]");
const play = document.getElementById("play");
let playing;

function move(by) {
  slider.value = Number(slider.value) + by;
  slider.dispatchEvent(new Event("input", { bubbles: true }));
  if (slider.value === slider.max) stop();
}

function stop() {
  playing = clearInterval(playing);
  play.textContent = "Play";
}

play.addEventListener("click", () => {
  if (playing) return stop();
  play.textContent = "Pause";
  playing = setInterval(move, STEP_MS, 1);
  move(slider.value === slider.max ? -slider.max : 1);
});

on("click", "[data-move]", (button) => {
  stop();
  move(Number(button.dataset.move));
});
slider.addEventListener("pointerdown", stop);
replay.addEventListener("htmx:afterRequest", () => document.dispatchEvent(new Event("live:changed")));
// Safari allows only so many of these a minute.
replay.addEventListener("htmx:afterRequest", () => playing || history.replaceState(null, "", `?${slider.name}=${slider.value}`));
