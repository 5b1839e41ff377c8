// From a battle back to the room that it began in, with whatever is being typed.
"use strict";

{
  const LINGER_MS = 6000;
  const notice = document.getElementById("way-back");
  const trip = JSON.parse(sessionStorage.getItem("trip"));
  const hasCome = trip?.battle === location.pathname;
  const room = hasCome ? trip.room : notice.dataset.room;
  const isOver = () => Boolean(document.querySelector("#call.over"));
  let wasOver = isOver() && !(hasCome && document.querySelector(".screen"));
  let leaving;

  function follow() {
    const link = document.getElementById("to-room"); // an update hides it again
    if (link) Object.assign(link, { href: room, hidden: false });
    if (hasCome && !poller.dataset.user && document.querySelector("#call[data-in-setup]")) location.replace(room);
    if (isOver() === wasOver) return;
    wasOver = isOver();
    notice.hidden = !wasOver;
    clearTimeout(leaving);
    if (wasOver) leaving = setTimeout(() => notice.hidden || location.assign(room), LINGER_MS);
  }

  function shareTheBox(box) {
    const keptAs = `${document.body.dataset.draftPrefix} ${room}`;
    const kept = () => JSON.parse(localStorage.getItem(keptAs)) ?? { text: "" };
    if (kept().unsent) return; // the room will send that
    if (hasCome) {
      box.value ||= kept().text.replaceAll("\n", " ");
      const speaker = box.form.querySelector(`option[value="${kept().speaker}"]`);
      if (speaker) speaker.selected = true;
      showWhisperNote(box);
      if (trip.wasTyping) box.focus();
      sessionStorage.setItem("trip", JSON.stringify({ ...trip, wasTyping: false }));
    }
    const brought = box.value;
    addEventListener("pagehide", () => {
      if (box.value !== brought) localStorage.setItem(keptAs, JSON.stringify({ ...kept(), text: box.value, at: Date.now() }));
    });
  }

  if (room) {
    poller.dataset.home = room;
    document.addEventListener("live:changed", follow);
    follow();
    const box = document.querySelector("#chat [name=text]");
    if (box) shareTheBox(box);
  }
}
