// A button holds its odds for each target. This shows those for the one that is picked.
"use strict";

function showOdds() {
  for (const odds of document.querySelectorAll(".odds[data-radio]")) {
    const picked = odds.closest("form").querySelector(`[name="${odds.dataset.radio}"]:checked`);
    const value = picked?.dataset.odds ?? picked?.value;
    odds.hidden = !odds.dataset.values.split(",").includes(value);
  }
}
showOdds();
on("change", "#panel [type=radio]", showOdds);
document.addEventListener("live:changed", showOdds);
