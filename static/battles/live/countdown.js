// The turn timer.
"use strict";

let deadline = 0;
let counted;
setInterval(() => {
  const countdown = document.getElementById("countdown");
  if (!countdown) return;
  if (counted !== countdown) deadline = Date.now() + 1000 * countdown.dataset.seconds;
  counted = countdown;
  const left = Math.max(0, Math.round((deadline - Date.now()) / 1000));
  countdown.textContent = left < 3600 ? clockFace(left) : `${Math.round(left / 3600)} h`;
}, 250);
