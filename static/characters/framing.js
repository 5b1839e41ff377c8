// Previews the part of a portrait that is kept. The server does the cutting, from the same sliders.
// A module, so that it runs once however many fields ask for it.

const TALL = 1.6; // times its width: probably someone standing, whose head is at the top

function setUp(fold) {
  const file = fold.previousElementSibling;
  const canvas = fold.querySelector("canvas");
  const [zoom, across, down, whole] = fold.querySelectorAll("input");
  let picture = null;

  const side = () => (whole.checked ? Math.max(picture.width, picture.height) : (Math.min(picture.width, picture.height) * 100) / zoom.value);
  const announce = () => file.dispatchEvent(new Event("framed", { bubbles: true }));

  function draw() {
    if (!picture) return;
    const scale = canvas.width / side();
    const [width, height] = [picture.width * scale, picture.height * scale];
    const start = (length, slider) => (canvas.width - length) * (whole.checked ? 0.5 : slider.value / 100);
    const pen = canvas.getContext("2d");
    pen.clearRect(0, 0, canvas.width, canvas.height);
    pen.drawImage(picture, start(width, across), start(height, down), width, height);
    zoom.disabled = whole.checked;
    across.disabled = picture.width <= side();
    down.disabled = picture.height <= side();
  }

  async function open() {
    const [chosen] = file.files;
    // If it does not open here, the server may still read it, or else says why not.
    const opened = chosen ? await createImageBitmap(chosen).catch(() => null) : null;
    if (chosen !== file.files[0]) return;
    picture = opened;
    for (const slider of [zoom, across, down]) slider.value = slider.defaultValue;
    whole.checked = false;
    if (picture && picture.height > picture.width * TALL) down.value = 0;
    fold.hidden = canvas.hidden = !picture;
    fold.open = true;
    draw();
    if (chosen) announce();
  }

  function drag(grab) {
    if (whole.checked) return;
    const from = [Number(across.value), Number(down.value)];
    const percent = (moved, length) => (100 * moved * side()) / canvas.clientWidth / (length - side());
    canvas.setPointerCapture(grab.pointerId);
    canvas.onpointermove = ({ clientX, clientY }) => {
      if (!across.disabled) across.value = from[0] - percent(clientX - grab.clientX, picture.width);
      if (!down.disabled) down.value = from[1] - percent(clientY - grab.clientY, picture.height);
      draw();
    };
    canvas.onlostpointercapture = () => {
      canvas.onpointermove = null;
      announce();
    };
  }

  file.addEventListener("change", open);
  file.form.addEventListener("submit", ({ submitter }) => {
    if (submitter?.name !== "no_portrait") return;
    file.value = "";
    open();
  });
  fold.addEventListener("input", draw);
  fold.addEventListener("change", announce);
  canvas.addEventListener("pointerdown", drag);
  open();
}

const ready = new WeakSet();
function setUpAll() {
  for (const fold of document.querySelectorAll(".framing")) {
    if (!ready.has(fold)) setUp(fold);
    ready.add(fold);
  }
}
setUpAll();
htmx.onLoad(setUpAll);
