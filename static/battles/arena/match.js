// Taps and keys on the stage ask the server for a preview; this only draws what comes back.
"use strict";

{
  const STEP_MS = 110;
  const LONGEST_MS = 900;
  const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  const byId = (id) => document.getElementById(id);
  const stage = byId("stage");
  const rows = stage.dataset.rows;
  const columns = Number(stage.dataset.columns);
  const nameOf = ([column, row]) => `${rows[row - 1]}${column}`;
  const isOnMap = ([column, row]) => column >= 1 && column <= columns && rows[row - 1];
  const routeOf = (token) => `${token.id} ${token.dataset.route}`;
  const tokens = () => [...stage.querySelectorAll(".token[data-route]")];
  let shown = new Set(tokens().map(routeOf));
  let cursor;

  function animate() {
    const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    for (const token of tokens()) {
      if (isCalm || shown.has(routeOf(token))) continue;
      const frames = token.dataset.route.split(" ").map((point) => {
        const [x, y] = point.split(",");
        return { transform: `translate(${x}px, ${y}px)`, opacity: 1 };
      });
      if (frames.length === 1) frames.unshift({ ...frames[0], opacity: 0 });
      token.animate(frames, Math.min(LONGEST_MS, STEP_MS * (frames.length + 1)));
    }
    shown = new Set(tokens().map(routeOf));
  }

  // The marks are personal, so they arrive in the panel, and the stage is shared.
  function draw() {
    byId("overlay").replaceChildren(...(byId("marks")?.cloneNode(true).children ?? []));
    if (cursor) byId("cursor").setAttribute("transform", `translate(${cursor})`);
  }

  function choose(square) {
    const list = byId("squares");
    if (!list) return;
    if (!list.form.matches("[hx-get]")) return (list.value = nameOf(square));
    const values = { deed: list.form.elements.deed.value, aim: nameOf(square) };
    const where = { source: stage, target: "#aim", swap: "morph", values };
    return htmx.ajax("get", list.form.action, where);
  }

  function describe(square) {
    const name = nameOf(square);
    const things = [...stage.querySelectorAll(`[data-at="${name}"] > title`)];
    const isLit = byId("squares")?.querySelector(`[value="${name}"]`);
    const ground = byId("solid").dataset.squares.split(" ").includes(name) ? "solid ground" : "air";
    const words = [name, ground, ...things.map((title) => title.textContent)];
    byId("under-cursor").textContent = [...words, ...(isLit ? ["in reach"] : [])].join(", ");
  }

  function start() {
    const place = stage.querySelector(".token.active")?.transform.baseVal[0].matrix;
    return place ? [place.e, place.f] : [Math.ceil(columns / 2), rows.length];
  }

  stage.addEventListener("click", (event) => {
    const toStage = stage.querySelector("svg").getScreenCTM().inverse();
    const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(toStage);
    const square = [Math.round(point.x), Math.round(point.y)];
    if (isOnMap(square)) choose((cursor = square));
  });

  stage.addEventListener("focus", () => {
    cursor = start();
    draw();
  });

  stage.addEventListener("keydown", async (event) => {
    const arrow = ARROWS[event.key];
    if (!arrow && event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    if (arrow) {
      const next = cursor.map((value, axis) => value + arrow[axis]);
      if (isOnMap(next)) cursor = next;
      draw();
      return describe(cursor);
    }
    await choose(cursor);
    byId("confirm")?.focus();
  });

  // A keyboard's place is lost when its button goes, so it returns to the stage.
  let wasKeyed = false;
  on("click", "#aim button", (button, event) => (wasKeyed = event.detail === 0));
  on("click", "#confirm", () => stage.scrollIntoView({ block: "nearest" }));

  document.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (detail.xhr.status !== 200) return;
    animate();
    draw();
    if (wasKeyed && document.activeElement === document.body) stage.focus({ preventScroll: true });
  });
  draw();
}
