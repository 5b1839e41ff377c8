// An htmx swap that patches the page in place, so that an update leaves alone whatever a person
// is doing: the field being typed in, the focus, an open menu, a tap that has begun.
"use strict";

const THEIR_OWN = new Set(["open", "checked", "selected"]);

// Nodes are matched by id. data-for marks one that must start afresh, such as a new turn's form.
const identity = (node) => `${node.nodeName} ${node.id ?? ""} ${node.dataset?.for ?? ""}`;

function morphChildren(parent, wanted) {
  const spare = [...parent.childNodes];
  const pairs = [...wanted.childNodes].map((node) => {
    const index = spare.findIndex((old) => identity(old) === identity(node));
    return [index < 0 ? null : spare.splice(index, 1)[0], node];
  });
  for (const old of spare) old.remove();
  let place = parent.firstChild;
  for (const [old, node] of pairs) {
    if (old && old === place) place = old.nextSibling;
    else parent.insertBefore(old ?? node, place);
    if (old) morph(old, node);
  }
}

function morph(old, node) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== node.data) old.data = node.data;
    return;
  }
  for (const name of new Set([...old.getAttributeNames(), ...node.getAttributeNames()])) {
    const value = node.getAttribute(name);
    if (THEIR_OWN.has(name) || old.getAttribute(name) === value) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  morphChildren(old, node);
}

// A pause or a shut fold takes a turn's form away for a while, and its target must come back.
const picks = new Map();
const groupOf = (radio) => `${identity(radio.form)} ${radio.name}`;
document.addEventListener("change", ({ target }) => {
  if (target.type === "radio" && target.form?.dataset.for) picks.set(groupOf(target), target.value);
});
const wasPicked = (radio) => radio.form && picks.get(groupOf(radio)) === radio.value;

htmx.defineExtension("morph", {
  handleSwap(style, target, fragment) {
    if (style !== "morph") return false;
    const picked = [...target.querySelectorAll(":checked")];
    const suggested = [...fragment.querySelectorAll("[type=radio][checked]")];
    morphChildren(target, fragment);
    // A choice stands while its option does. If that is gone, the server's suggestion takes over.
    for (const { name, value } of suggested) {
      const group = [...target.querySelectorAll(`[type=radio][name="${name}"]`)];
      const chosen = group.find((radio) => picked.includes(radio)) ?? group.find(wasPicked);
      (chosen ?? group.find((radio) => radio.value === value)).checked = true;
    }
    htmx.process(target);
    return [];
  },
});
