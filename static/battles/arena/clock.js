// Counts the match's clock down from the server's last reading.
"use strict";

{
  let reading;
  let readAt;

  function tick() {
    const [clock, latest] = ["clock", "clock-reading"].map((id) => document.getElementById(id));
    if (!clock || !latest) return;
    if (latest !== reading) [reading, readAt] = [latest, Date.now()];
    const passed = Math.floor((Date.now() - readAt) / 1000);
    const left = Math.max(reading.dataset.stopsAt, reading.dataset.seconds - passed);
    clock.textContent = clockFace(left);
  }

  document.addEventListener("live:changed", tick);
  setInterval(tick, 250);
  tick();
}
