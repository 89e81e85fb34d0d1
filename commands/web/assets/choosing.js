// Choices to tap. What is ticked and typed, in the order that is shown, is all that a form sends.

const SEARCH_AFTER = 120;

const boxOf = (field) => find(":scope > input", field);
const inOrder = (inputs) => inputs.sort((a, b) => a.parentNode.dataset.order - b.parentNode.dataset.order);
const tickedIn = (within) => inOrder(findAll(".choice :checked", within));

function numberTheTicks(field) {
  for (const input of findAll(".choice input:not(:checked)", field)) delete input.parentNode.dataset.order;
  tickedIn(field).forEach((input, at) => (input.parentNode.dataset.order = at + 1));
}

function untick(field) {
  for (const input of tickedIn(field)) input.checked = false;
  numberTheTicks(field);
}

/** Ticks come in the order of their taps, since the first one named may lead. What is typed comes last. */
function fieldsOf(form, submitter) {
  const fields = new FormData(form, submitter);
  const ticked = tickedIn(form);
  for (const name of new Set(ticked.map((input) => input.name))) {
    const tapped = ticked.filter((input) => input.name === name).map((input) => input.value);
    const rest = fields.getAll(name);
    for (const value of tapped) rest.splice(rest.indexOf(value), 1);
    fields.delete(name);
    for (const value of [...tapped, ...rest]) fields.append(name, value);
  }
  return fields;
}

function choiceTapped(input) {
  const field = input.closest("fieldset") ?? input.form;
  const box = boxOf(field);
  if (input.type === "radio" && input.parentNode.dataset.order) {
    input.checked = false;
    for (const kind of ["input", "change"]) input.dispatchEvent(new Event(kind, { bubbles: true }));
    if (box?.matches("[data-searches]")) searchChoices(box);
  } else if (input.checked) {
    input.parentNode.dataset.order = Number.MAX_SAFE_INTEGER;
    // Where several can be named, what is typed stays, unless it was the search for this one.
    const wasSought = box?.value.toLowerCase().split(" ").every((word) => input.value.toLowerCase().includes(word));
    if (box && (wasSought || input.closest("[data-found]") || !field.matches("[data-many]"))) box.value = "";
    for (const file of findAll("[data-instead]", field.nextElementSibling ?? field)) file.value = "";
  }
  numberTheTicks(field);
  if (field.matches("[data-at-once]") && tickedIn(field).length === Number(field.dataset.atOnce || 1)) input.form.requestSubmit();
}

/** One search at a time, however fast the typing. */
async function searchChoices(box) {
  if (box.isSearching) return;
  box.isSearching = true;
  const field = box.closest("fieldset");
  const sought = box.value;
  const asked = new URLSearchParams({ _field: box.name, _sought: sought });
  for (const input of findAll("[type=hidden]", box.form)) asked.append(input.name, input.value);
  const answer = await answerTo(`do?${asked}`);
  box.isSearching = false;
  if (box.value !== sought) return searchChoices(box);
  const isFound = answer.dataset.answer === "found";
  const found = isFound ? findAll(".choice", answer) : [];
  const ticked = tickedIn(field);
  const fresh = found.filter((choice) => !ticked.some((input) => input.value === find("input", choice).value));
  if (sought.trim()) for (const choice of fresh) choice.dataset.found = "";
  find(".choices", field).replaceChildren(...ticked.map((input) => input.parentNode), ...fresh);
  find("[role=status]", field).textContent = !isFound ? answer.textContent : found.length ? "" : "Nothing by that name yet.";
}

document.addEventListener("click", ({ target }) => target.matches(".choice input") && choiceTapped(target));
document.addEventListener("input", ({ target }) => {
  // A file of one's own takes the place of one that is offered above it.
  if (target.matches("fieldset + * > [data-instead]")) untick(target.parentNode.previousElementSibling);
  if (!target.matches("fieldset.field > input")) return;
  if (!target.parentNode.matches("[data-many]")) untick(target.parentNode);
  clearTimeout(target.pause);
  if (target.matches("[data-searches]")) target.pause = setTimeout(() => searchChoices(target), SEARCH_AFTER);
});
