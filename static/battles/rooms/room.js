// Keeping a room's posts up to date, and following its battles.
"use strict";

const room = document.getElementById("room");
const posts = document.getElementById("posts");

// A post that has changed may be one that this page never showed.
document.addEventListener("live:changed", () => {
  const changed = document.getElementById("changed");
  for (const post of changed.children) {
    const old = posts.querySelector(`[data-number="${post.dataset.number}"]`);
    if (!old) continue;
    morph(old, post);
    htmx.process(old);
  }
  changed.replaceChildren();
});

// The battle's page reads this, to come back.
function setOffFor(battle) {
  const wasTyping = document.activeElement.matches("[data-typing]") && Boolean(document.activeElement.value);
  sessionStorage.setItem("trip", JSON.stringify({ battle, room: room.dataset.room, wasTyping }));
  return battle;
}

// Once for each battle, so that anyone can come back to talk. A member who arrives in the middle
// of one is only shown the way.
function followBattle() {
  const way = document.querySelector("#fight [data-battle]");
  const memory = `battle in ${room.dataset.room}`;
  const [before, now] = [sessionStorage.getItem(memory), way?.dataset.battle ?? ""];
  sessionStorage.setItem(memory, now);
  if (!way) return;
  if ("screen" in room.dataset) location.replace(setOffFor(`${way.pathname}screen/`));
  else if (now !== before && (before !== null || !poller.dataset.user)) location.assign(setOffFor(way.pathname));
}
addEventListener("DOMContentLoaded", followBattle);
document.addEventListener("live:changed", followBattle);
on("click", "#fight [data-battle]", (way) => setOffFor(way.pathname));
on("click", ".menu-items a", (item) => (item.closest(".menu").open = false));
