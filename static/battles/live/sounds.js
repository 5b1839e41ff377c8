// Sounds, made on the spot, and a chime for one's turn. Both are off until they are switched on.
"use strict";

const sounds = (() => {
  // Each note is a wave, its pitch at the start and at the end, its length, and when it begins.
  const THUD = ["square", 180, 45, 0.14];
  const SWISH = ["triangle", 900, 250, 0.12];
  const ZAP = ["sawtooth", 1200, 300, 0.16];
  const CLANG = ["square", 620, 580, 0.1];
  const late = (note) => [...note.slice(0, 4), 0.2];
  const tune = (step, ...pitches) => pitches.map((pitch, place) => ["triangle", pitch, pitch, step * 1.8, place * step]);
  const NOTES = {
    lunge: [late(THUD)],
    shot: [ZAP, late(THUD)],
    hurt: [THUD],
    dodge: [late(SWISH)],
    block: [late(CLANG)],
    "dodge-shot": [ZAP, late(SWISH)],
    "block-shot": [ZAP, late(CLANG)],
    hold: [["square", 120, 200, 0.18]],
    heal: tune(0.07, 523, 659, 880),
    launch: [["sawtooth", 150, 1100, 0.45]],
    recover: [["sine", 250, 700, 0.25]],
    knockout: [["sawtooth", 220, 30, 0.6], THUD],
    star: [["sine", 400, 2200, 0.75], ["sine", 2640, 2640, 0.4, 0.8]],
    phase: [["sawtooth", 55, 110, 0.9]],
    warning: tune(0.14, 740, 554, 740, 554),
    hazard: [["sawtooth", 90, 40, 0.6]],
    drop: tune(0.06, 988, 1319),
    result: tune(0.13, 392, 523, 659, 587, 784),
    chime: tune(0.12, 784, 1175),
  };
  const switches = () => document.querySelectorAll("[data-sound]");
  const isOn = (name) => Boolean(document.querySelector(`[data-sound="${name}"]:checked`));
  let audio;

  // A browser lets sound start only from a tap or a key.
  function wake() {
    if (!isOn("sounds") && !isOn("chime")) return;
    audio ??= new AudioContext();
    audio.resume();
  }

  function play(name) {
    if (!audio || !isOn(name === "chime" ? name : "sounds")) return;
    for (const [type, from, to, length, delay = 0] of NOTES[name] ?? []) {
      const start = audio.currentTime + delay;
      const [wave, volume] = [new OscillatorNode(audio, { type }), new GainNode(audio)];
      wave.frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, start + length);
      volume.gain.setValueAtTime(0.12, start).exponentialRampToValueAtTime(0.001, start + length);
      wave.connect(volume).connect(audio.destination);
      wave.start(start);
      wave.stop(start + length);
    }
  }

  on("change", "[data-sound]", ({ checked, dataset }) => {
    for (const each of switches()) if (each.dataset.sound === dataset.sound) each.checked = checked;
    wake();
    play(dataset.sound === "chime" ? "chime" : "heal");
    localStorage.setItem(`sound ${dataset.sound}`, checked ? "on" : "");
  });
  for (const type of ["click", "keydown"]) addEventListener(type, wake);
  addEventListener("DOMContentLoaded", () => {
    for (const each of switches()) each.checked = Boolean(localStorage.getItem(`sound ${each.dataset.sound}`));
    if (navigator.userActivation?.hasBeenActive || document.querySelector(".screen")) wake();
  });
  return { play };
})();
