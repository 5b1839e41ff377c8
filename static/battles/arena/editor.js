// Paints the stage's grid into its text field. The server judges whether it can be played.
"use strict";

const editor = document.getElementById("editor");
const cells = [...editor.querySelectorAll("button")];
const columns = Number(editor.dataset.columns);
const grid = editor.closest("form").elements.grid;
cells.find((cell) => !cell.disabled).tabIndex = 0;

function show(cell, letter) {
  const brush = [...document.getElementsByName("brush")].find((radio) => radio.value === letter);
  if (!brush) return;
  cell.value = letter;
  cell.ariaLabel = `${cell.dataset.square}: ${brush.parentElement.textContent}`;
}

on("click", "#editor button", (cell) => {
  const letter = document.querySelector("[name=brush]:checked").value;
  show(cell, cell.value === letter ? "." : letter);
  grid.value = cells.map((each, n) => (n && n % columns === 0 ? "\n" : "") + each.value).join("");
  grid.dispatchEvent(new Event("input", { bubbles: true })); // so that it is kept as a draft
});

grid.addEventListener("input", () => {
  const letters = grid.value.toUpperCase().replace(/\s/g, "");
  if (letters.length === cells.length) cells.forEach((cell, n) => show(cell, letters[n]));
});

on("keydown", "#editor button", (cell, event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
  const next = cells[cells.indexOf(cell) + by];
  if (!next || next.disabled) return;
  event.preventDefault();
  [cell.tabIndex, next.tabIndex] = [-1, 0];
  next.focus();
});
