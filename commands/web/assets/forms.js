// Links and forms work without this. With it, they open in a dialog and the screen stays where it is.

const dialog = find("#dialog");
// The screen changes under a finger, so the second half of a double tap must land on nothing.
const REST_AFTER_A_TAP = 350;
const TOAST_TIME = 7000;
let toastTimer;
let tapsSoFar = 0;
// A link to the form that was refused, while its remedy is in the dialog.
let wayBack = null;

const newKey = () => [...crypto.getRandomValues(new Uint32Array(3))].join("-");

const complaint = (...parts) => h("div", { "data-answer": "refusal", class: "refusal", role: "alert" }, parts);

/** `again` sends the very same form, whose key keeps it from being recorded twice. */
async function answerTo(address, options = {}, again = null) {
  try {
    const response = await fetch(address, { ...options, headers: { "X-Fragment": "yes" } });
    const text = await response.text();
    if (response.status === 204) return null;
    if (!response.headers.get("Content-Type")?.startsWith("text/html")) return complaint(text);
    const answer = find("[data-answer]", new DOMParser().parseFromString(text, "text/html"));
    return answer ?? complaint("This link no longer works. Ask the GM for a new one.");
  } catch {
    if (!again) return complaint("The table did not answer.");
    const button = h("button", { type: "button", onclick: again }, "Try again");
    return complaint(h("p", {}, "The table did not answer. This button is safe: it records nothing twice."), button);
  }
}

function showInDialog(answer) {
  find("#dialog-body").replaceChildren(answer);
  drawCards(dialog);
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
  find("a[download][data-at-once]", answer)?.click();
  const first = find("[autofocus], form :is(input:not([type=hidden]), textarea, button)", answer);
  // On a phone, the keyboard would cover the names.
  if (first?.checkVisibility?.() && matchMedia("(hover: hover)").matches) first.focus({ preventScroll: true });
  else find(".close", dialog).focus();
}

function toast(answer) {
  find("#toast").replaceChildren(answer);
  drawCards(find("#toast"));
  clearTimeout(toastTimer);
  // The way back is only offered, since some remedies take the refused command's place. It waits to be tapped.
  if (wayBack) answer.append(wayBack);
  else toastTimer = setTimeout(() => answer.remove(), TOAST_TIME + answer.textContent.length * 20);
  wayBack = null;
}

function show(answer, form) {
  const kind = answer?.dataset.answer;
  find(".refusal", dialog)?.remove();
  if (kind === "receipt") {
    // The felt tells what a move did, so its receipt must not cover the cards.
    answer.classList.toggle("brief", Boolean(form?.closest(".move")));
    toast(answer);
    if (form?.dataset.then) answerTo(form.dataset.then).then(show);
    else dialog.close();
  } else if (kind === "preview" || (kind === "refusal" && dialog.contains(form ?? null))) {
    (kind === "preview" ? find("[data-preview]", form) : find("#dialog-body")).append(answer);
    drawCards(dialog);
    // Whoever has read the refusal has looked again.
    for (const after of findAll("[name=_after]", form)) after.value = entryOf(document.body.dataset.seal);
    answer.scrollIntoView({ block: "nearest" });
  } else if (answer) {
    showInDialog(answer);
  }
}

/** In the order that they were tapped, since the first one named may lead. */
function fieldsOf(form, submitter) {
  const fields = new FormData(form, submitter);
  const tapped = findAll("input:checked", form).filter((input) => input.tapped).sort((a, b) => a.tapped - b.tapped);
  for (const input of tapped) {
    const values = fields.getAll(input.name);
    values.splice(values.indexOf(input.value), 1);
    fields.delete(input.name);
    for (const value of [...values, input.value]) fields.append(input.name, value);
  }
  return fields;
}

/** To the dialog's form, as it is filled in now. None if it has an upload, which no link can carry. */
function linkToTheForm() {
  const form = find("form[data-open][method=post][action=do]", dialog);
  if (!form) return null;
  const given = [...fieldsOf(form)].filter(([name, value]) => value && !["_key", "_after"].includes(name));
  const href = `do?${new URLSearchParams(given)}`;
  return h("a", { class: "button small", href, "data-open": true }, `Back to ${find("#dialog-title").textContent}`);
}

async function send(form, submitter) {
  const fields = fieldsOf(form, submitter);
  const action = form.getAttribute("action");
  if (form.getAttribute("method") === "get") return show(await answerTo(`${action}?${new URLSearchParams(fields)}`), form);
  if (!dialog.contains(form)) {
    // A form on the screen is as fresh as the screen. It keeps its key until it hears an answer.
    fields.set("_after", entryOf(document.body.dataset.seal));
    fields.set("_key", (form.dataset.key ??= newKey()));
  }
  await post(form, fields.has("_upload") ? fields : new URLSearchParams(fields));
}

async function post(form, body) {
  const rested = new Promise((done) => setTimeout(done, REST_AFTER_A_TAP));
  document.body.ariaBusy = true;
  const answer = await answerTo(form.getAttribute("action"), { method: "POST", body }, () => post(form, body));
  if (answer?.dataset.answer === "receipt") delete form.dataset.key;
  for (const input of findAll("[data-at-once] input:checked", form)) input.checked = false;
  playFromTheFelt();
  show(answer, form);
  await rested;
  document.body.ariaBusy = null;
}

function filterCommands(box) {
  const wanted = box.value.toLowerCase().split(" ").filter(Boolean);
  const has = (text) => wanted.every((word) => text.toLowerCase().includes(word));
  for (const link of findAll(".catalogue a")) {
    link.hidden = !has(link.textContent);
    link.classList.toggle("named", wanted.length > 0 && has(find("b", link).textContent));
  }
  find(".catalogue").classList.toggle("filtered", wanted.length > 0);
}

if (dialog) {
  document.addEventListener("submit", (event) => {
    // The form that starts a campaign leads to a whole new page.
    if (event.target.getAttribute("action") === "start") return;
    event.preventDefault();
    if (!document.body.ariaBusy) send(event.target, event.submitter);
  });
  document.addEventListener("click", async (event) => {
    const link = event.target.closest("a[data-open], .document a");
    if (event.target === dialog || event.target.closest("[data-close]")) dialog.close();
    if (event.target.closest("#toast") && !event.target.closest("form")) find("#toast").replaceChildren();
    if (!link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (link.matches(".refusal .button")) wayBack = linkToTheForm();
    show(await answerTo(link.getAttribute("href")));
  });
  document.addEventListener("click", ({ target }) => {
    if (!target.matches(".choice input")) return;
    target.tapped = ++tapsSoFar;
    const field = target.closest("[data-at-once]");
    if (!field) return;
    if (findAll("input:checked", field).length === Number(field.dataset.atOnce || 1)) target.form.requestSubmit();
  });
  document.addEventListener("input", ({ target }) => {
    if (target.matches("[data-filter]")) filterCommands(target);
    else if (target.form) find("[data-preview]", target.form)?.replaceChildren();
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target.matches("[data-filter]")) {
      (find(".catalogue a.named") ?? find(".catalogue a:not([hidden])"))?.click();
    } else if (event.key === "/" && !event.target.matches("input, textarea")) {
      event.preventDefault();
      find("#find")?.click();
    }
  });
  dialog.addEventListener("close", () => {
    if (dialog.open) return;
    find("#dialog-body").replaceChildren();
    wayBack = null;
  });
}
