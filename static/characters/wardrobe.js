// Redraws the fighter as its parts are picked. A figure's address ends in its colour and its code.

const wardrobe = document.querySelector(".wardrobe");
const form = wardrobe.closest("form");
const rails = [...wardrobe.querySelectorAll(".rail")];
const folder = rails[0].querySelector("img").getAttribute("src").replace(/[^/]+\/[^/]+$/, "");

function show(image, digits) {
  const { hash } = new URL(image.src);
  image.src = `${folder}${form.elements.colour.value}/${digits.join("")}.svg${hash}`;
}

function redraw() {
  const worn = rails.map((rail) => rail.querySelector(":checked")?.value ?? "0");
  show(wardrobe.querySelector(".figure"), worn);
  rails.forEach((rail, part) => {
    for (const radio of rail.querySelectorAll("input")) {
      show(radio.nextElementSibling, worn.map((digit, place) => (place === part ? radio.value : digit)));
    }
  });
}

form.addEventListener("input", ({ target }) => {
  if (target.name === "colour" || target.closest(".rail")) redraw();
});

// Looking at another part changes nothing, so there is nothing to save.
wardrobe.querySelector(".part-tabs").addEventListener("input", (event) => event.stopPropagation());

// Left with its name, it would go with the next save, and the server would shuffle again.
const shuffle = Object.assign(form.elements.shuffle, { type: "button", name: "" });
shuffle.addEventListener("click", () => {
  for (const rail of rails) {
    const radios = rail.querySelectorAll("input");
    radios[Math.floor(Math.random() * radios.length)].checked = true;
  }
  rails[0].dispatchEvent(new Event("input", { bubbles: true }));
});
