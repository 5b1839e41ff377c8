// Makes an input's datalist ignore accents. Browsers match its options only as they are spelt.
// It is a module, so it runs once however often a dialog loads it.

const collator = new Intl.Collator("en", { sensitivity: "base" });
const listNames = (input) => [...input.list.querySelectorAll("option:not(.alias)")].map(({ value }) => value);

// Return `name` with its matching part spelt as `query` is, or undefined if no part matches.
function buildAlias(name, query) {
  for (let start = 0, end = query.length; end <= name.length; start++, end++) {
    if (!collator.compare(name.slice(start, end), query)) return name.slice(0, start) + query + name.slice(end);
  }
}

on("input", "input[list]", (input) => {
  for (const alias of input.list.querySelectorAll(".alias")) alias.remove();
  for (const name of listNames(input)) {
    const value = !name.toLowerCase().includes(input.value.toLowerCase()) && buildAlias(name, input.value);
    if (value) input.list.append(make("option", { className: "alias", value, label: name }));
  }
});

on("change", "input[list]", (input) => {
  const names = listNames(input);
  const name = names.find((each) => !collator.compare(each, input.value.trim()));
  if (!name || names.includes(input.value.trim())) return;
  input.value = name;
  input.dispatchEvent(new Event("input", { bubbles: true }));
});
