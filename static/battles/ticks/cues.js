// Acts out each new line of the log on the stage. The page is already up to date by then, so
// nothing waits for this, and it hurries or skips when it falls behind.
"use strict";

{
  const MOST_BEHIND = 8;
  const effects = document.getElementById("effects");
  const isCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
  const bodyOf = (id) => document.querySelector(`#actor-${id || 0} .body`);
  const getEntries = () => [...document.querySelectorAll("#log .entry")]; // newest first
  const queue = [];
  let shownIds = getEntries().map((entry) => entry.dataset.entry);
  let isPlaying = false;
  let haste = 1;

  function move(element, frames, ms, more) {
    const playing = element?.animate(frames, { duration: ms / haste, easing: "ease-out", ...more });
    return playing?.finished.catch(() => {});
  }

  function middle(element) {
    const [box, stage] = [element ?? effects, effects].map((each) => each.getBoundingClientRect());
    return { x: box.left + box.width / 2 - stage.left, y: box.top + box.height / 2 - stage.top };
  }

  async function show(look, at, frames, ms, textContent = "") {
    const thing = effects.appendChild(make("div", { className: `fx-${look}`, textContent }));
    if (at) Object.assign(thing.style, { left: `${at.x}px`, top: `${at.y}px` });
    await move(thing, frames, ms);
    thing.remove();
  }

  const BURST = { transform: ["scale(0.2)", "scale(1.2) rotate(20deg)"], opacity: [1, 1, 0] };
  const FLOAT = { transform: ["scale(0.5)", "translateY(-90%) scale(1.15)", "translateY(-130%)"], opacity: [1, 1, 1, 0] };
  const SLAM = { transform: ["scale(2.5)", "none", "none", "scale(1.1)"], opacity: [0, 1, 1, 0], offset: [0, 0.15, 0.85, 1] };
  const outward = (body) => (middle(body).x < effects.clientWidth / 2 ? -1 : 1);
  const say = (body, words) => body && words && show("word", middle(body), FLOAT, 900, words);
  const shout = (words) => show("shout", middle(), SLAM, 900, words);
  const flash = () => show("flash", null, { opacity: [0.45, 0] }, 300);
  const shake = () => move(document.getElementById("ring"), { translate: ["0 0", "-1.5% 1%", "1.5% -1%", "0 0"] }, 220);
  const away = (body, turns) => `translate(${outward(body) * effects.clientWidth * 0.6}px, -160%) rotate(${outward(body) * turns}turn)`;

  function lunge(by, on) {
    if (!by || !on) return;
    const [from, to] = [middle(by), middle(on)];
    const there = `translate(${(to.x - from.x) * 0.8}px, ${to.y - from.y}px) rotate(${to.x > from.x ? 14 : -14}deg)`;
    move(by, { transform: ["none", there, there, "none"], offset: [0, 0.35, 0.5, 1] }, 520, { easing: "ease-in-out" });
    return move(effects, {}, 200);
  }

  function shoot(by, on) {
    if (!by || !on) return;
    const [from, to] = [middle(by), middle(on)];
    move(by, { transform: ["none", `translateX(${outward(by) * 12}%)`, "none"] }, 240);
    return show("shot", from, { transform: ["none", `translate(${to.x - from.x}px, ${to.y - from.y}px) scale(1.6, 0.8)`] }, 240);
  }

  function hurt({ on, words }) {
    if (!on) return;
    show("spark", middle(on), BURST, 280);
    if (words) show("number", middle(on), FLOAT, 1000, words);
    const reeling = `translateX(${outward(on) * 22}%) rotate(${outward(on) * 12}deg)`;
    return move(on, { transform: ["none", reeling, "none"], filter: ["brightness(3)", "none"] }, 380);
  }

  function dodge({ on }) {
    say(on, "Dodge");
    return on && move(on, { transform: ["none", `translate(${outward(on) * 45}%, -22%)`, "none"], opacity: [1, 0.5, 1] }, 420);
  }

  function block({ on }) {
    say(on, "Block");
    return on && show("shield", middle(on), { transform: ["scale(0.5)", "none", "none"], opacity: [0.4, 1, 0] }, 420);
  }

  const after = (attack, outcome) => async (cue) => {
    await attack(cue.by, cue.on);
    await outcome(cue);
  };

  const ACTS = {
    act: ({ on, words }) => (say(on, words), move(on, { transform: ["none", "translateY(-9%)", "none"] }, 240)),
    lunge: after(lunge, hurt),
    shot: after(shoot, hurt),
    hurt,
    dodge: after(lunge, dodge),
    block: after(lunge, block),
    "dodge-shot": after(shoot, dodge),
    "block-shot": after(shoot, block),
    miss: ({ on }) => move(on, { transform: ["none", "rotate(-6deg)", "rotate(6deg)", "none"] }, 260),
    hold: after(lunge, ({ on }) => (say(on, "Held!"), move(on, { transform: ["none", "translateY(-18%) scale(0.85, 1.05)", "none"] }, 450))),
    heal: ({ on }) => on && show("glow", middle(on), BURST, 500),
    launch: ({ on }) => on && (shake(), move(on, { transform: ["none", away(on, 1), away(on, 1)] }, 650)),
    recover: ({ on }) => on && (say(on, "Made it!"), move(on, { transform: [away(on, 0.1), "translateY(-70%)", "none"] }, 600)),
    async knockout({ on }) {
      shake();
      move(on, { transform: ["none", on && away(on, 2)], opacity: [1, 1, 0] }, 600);
      await shout("K.O.!");
    },
    async star({ on }) {
      const sky = { x: effects.clientWidth * (0.5 - outward(on) * 0.1), y: effects.clientHeight * 0.16 };
      const [from, spin] = [middle(on), "rotate(4turn) scale(0.04)"];
      flash();
      await move(on, { transform: ["none", `translate(${sky.x - from.x}px, ${sky.y - from.y}px) ${spin}`], opacity: [1, 1] }, 800);
      show("star", sky, { transform: ["scale(0)", "rotate(90deg)", "scale(0) rotate(180deg)"] }, 600);
      await shout("Star Finish!");
    },
    arrive: ({ on }) => move(on, { transform: ["translateY(-200%)", "scale(1.1, 0.85)", "none"] }, 350),
    async phase({ on, words }) {
      flash();
      shake();
      await move(on, { transform: ["scale(0.6)", "scale(1.3)", "none"], filter: ["brightness(4)", "none"] }, 600);
      if (words) await show("banner fx-speech", null, SLAM, 3200, words);
    },
    warning: shake,
    hazard: ({ words }) => (shake(), show("surge", null, { transform: ["translateY(100%)", "none"], opacity: [1, 1, 0] }, 700), shout(words)),
    drop: () => move(document.querySelector(".drops > :last-child"), { transform: ["translateY(-900%)", "none"] }, 400),
    result: ({ words }) => show("banner", null, SLAM, 2600, words),
  };

  async function playOn() {
    isPlaying = true;
    for (let cue; (cue = queue.shift()); ) {
      haste = 1 + queue.length / 4;
      cue.staying?.cancel();
      sounds.play(cue.name);
      if (!isCalm()) await ACTS[cue.name]({ by: bodyOf(cue.by), on: bodyOf(cue.on), words: cue.words });
    }
    isPlaying = false;
  }

  function cueOf({ dataset: { cue: name, by, on, words } }) {
    // The fallen are off the stage already, and must stay on it until their moment.
    const isFall = ["knockout", "star"].includes(name) && !isCalm();
    return { name, by, on, words, staying: isFall ? bodyOf(on)?.animate({ opacity: [1, 1] }, 30000) : null };
  }

  document.addEventListener("live:changed", () => {
    const entries = getEntries();
    const index = entries.findIndex((entry) => shownIds.includes(entry.dataset.entry));
    const fresh = entries.slice(0, index < 0 ? undefined : index).filter((entry) => !entry.matches(".undone")).reverse();
    shownIds = entries.map((entry) => entry.dataset.entry);
    if (document.hidden || !fresh.length) return;
    queue.push(...fresh.flatMap((entry) => [...entry.querySelectorAll("[data-cue]")].map(cueOf)));
    for (const skipped of queue.splice(0, queue.length - MOST_BEHIND)) skipped.staying?.cancel();
    if (!isPlaying) playOn();
  });
}
