// Nobody taps a big screen, so it opens the rematch by itself.
"use strict";

{
  function followRematch() {
    const link = document.getElementById("watch-rematch");
    if (link) location.replace(link.dataset.screenUrl);
  }

  document.addEventListener("live:changed", followRematch);
  followRematch();
}
