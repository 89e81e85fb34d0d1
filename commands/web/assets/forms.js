// Links and forms work without this. With it, they open in a dialog and the screen stays where it is.

const dialog = find("#dialog");
// The screen changes under a finger, so the second half of a double tap must land on nothing.
const REST_AFTER_A_TAP = 350;
const TOAST_TIME = 7000;
let toastTimer;
// A form that someone had begun, while something else is in the dialog. It keeps any that it came from.
let putAside = null;

const newKey = () => [...crypto.getRandomValues(new Uint32Array(3))].join("-");
const formInDialog = () => find("#dialog-body form[method=post][data-open]");

/** Whoever has read a refusal, or comes back to a form, has looked again. */
function lookAgain(within) {
  for (const after of findAll("[name=_after]", within)) after.value = entryOf(document.body.dataset.seal);
}

function renewKeys(within) {
  for (const key of findAll("[name=_key]", within)) key.value = newKey();
}

function setTheFormAside() {
  const form = formInDialog();
  if (form?.isBegun) putAside = { form, page: form.closest("[data-answer]"), title: find("#dialog-title").textContent, before: putAside };
}

function wayBack() {
  const { page, title, before } = putAside;
  function goBack() {
    putAside = before;
    lookAgain(page);
    display(page);
  }
  return h("button", { type: "button", class: "small way-back", "data-waits": true, onclick: goBack }, `Back to ${title}`);
}

function display(page) {
  find("#dialog-body").replaceChildren(page);
  find("#way-back").replaceChildren(putAside ? wayBack() : "");
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
  const first = find("[autofocus], form :is(input:not([type=hidden]), textarea, button)", page);
  // On a phone, the keyboard would cover the names. And a ring around a choice would pass for a tick.
  const isTypedAtOnce = first?.checkVisibility?.() && !isTick(first) && matchMedia("(hover: hover)").matches;
  page.tabIndex = -1;
  (isTypedAtOnce ? first : page).focus({ preventScroll: true });
}

function showInDialog(answer) {
  setTheFormAside();
  display(answer);
  drawCards(dialog);
  find("a[download][data-at-once]", answer)?.click();
}

function toast(answer) {
  find("#toast").replaceChildren(answer);
  drawCards(find("#toast"));
  withdrawTheUndo();
  clearTimeout(toastTimer);
  // The way back is only offered, since some remedies take the refused command's place.
  if (putAside) answer.append(wayBack());
  putAside = null;
  if (!find("[data-waits]", answer)) toastTimer = setTimeout(() => answer.remove(), TOAST_TIME + answer.textContent.length * 20);
}

/** Later entries may stand in the way. The GM's record knows what can still be undone, and a seat asks the entry's page. */
async function withdrawTheUndo() {
  const entry = find("#toast [name=_command][value=undo]")?.form.elements.entry;
  const head = Number(entryOf(document.body.dataset.seal));
  if (!entry || head <= (entry.checkedAt ?? entry.value)) return;
  entry.checkedAt = head;
  const knowing = find(".gm #log") ?? (await answerTo(`why?entry=${entry.value}`));
  const isOffered = findAll("[name=_command][value=undo]", knowing).some(({ form }) => form.elements.entry.value === entry.value);
  if (!isOffered && !knowing.matches(".refusal")) entry.form.remove();
}

/** What is typed while Find is on its way goes into its box. */
async function openFind(link) {
  let [typed, isEntered] = ["", false];
  function keep(event) {
    if (event.ctrlKey || event.metaKey || !/^(.|Enter|Backspace)$/u.test(event.key)) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.key === "Enter") isEntered = true;
    else typed = event.key === "Backspace" ? typed.slice(0, -1) : typed + event.key;
  }
  addEventListener("keydown", keep, true);
  await follow(link.getAttribute("href"));
  removeEventListener("keydown", keep, true);
  const box = find("[type=search]", dialog);
  if (!box) return;
  box.focus();
  box.value = typed;
  if (typed && isEntered) box.form.requestSubmit();
  else if (typed) box.dispatchEvent(new Event("input", { bubbles: true }));
}

/** What was typed stays within reach. */
function putTheDialogAway() {
  if (formInDialog()?.isTypedIn) setTheFormAside();
  if (putAside?.form.isTypedIn) toast(h("div", {}, h("div", {}, "What you typed is kept.")));
  forgetTheRequest();
  dialog.close();
}

function show(answer, form) {
  if (!answer) return;
  const kind = answer.dataset.answer;
  const isFromTheDialog = dialog.open && dialog.contains(form ?? null);
  const earlier = findAll("#dialog-body .refusal");
  const reason = find("#dialog-body .refusal [name='--overrule']")?.value;
  if (kind === "receipt") {
    // The felt tells what a move did, so its receipt must not cover the cards.
    if (form?.closest(".move")) answer.classList.add("brief");
    // A picker finishes the form that led to it.
    if (putAside && form && find("[name=_key]", putAside.form)?.value === find("[name=_key]", form)?.value) putAside = putAside.before;
    toast(answer);
    if (formInDialog()) formInDialog().isBegun = false;
    if (form?.dataset.then) follow(form.dataset.then);
    else dialog.close();
  } else if (kind === "preview" || (kind === "refusal" && isFromTheDialog)) {
    for (const each of earlier) each.remove();
    if (kind === "preview") find("[data-preview]", form).replaceChildren(answer);
    else find("#dialog-body").append(answer);
    for (const input of findAll("[name='--overrule']", answer)) input.value ||= reason ?? "";
    for (const overrule of findAll("[data-repeats][hidden]", answer)) overrule.hidden = !find("[name='--overrule']", form);
    drawCards(dialog);
    lookAgain(form);
    answer.scrollIntoView({ block: "nearest" });
  } else {
    for (const each of earlier) each.remove();
    showInDialog(answer);
  }
  if ("keySpent" in answer.dataset) renewKeys(dialog);
}

/** A refusal speaks of the form as it was sent, so it repeats nothing once the form says something else. */
function outdateRefusals() {
  for (const refusal of findAll("#dialog-body .refusal")) refusal.classList.add("outdated");
}

function edited(control) {
  const { form } = control;
  // A choice that is sent at once is heard of only after it has been sent.
  if (control.closest(".refusal") || (document.body.ariaBusy && isTick(control) && control.closest("[data-at-once]"))) return;
  form.edits = (form.edits ?? 0) + 1;
  form.isBegun = true;
  form.isTypedIn ||= !isTick(control);
  find("[data-preview]", form)?.replaceChildren();
  // The table knows a form by its words, and another file may have the same.
  if (control.type === "file") renewKeys(form);
  if (dialog.contains(form)) outdateRefusals();
}

async function follow(address, form) {
  show(await waitFor(address, {}, () => follow(address, form)), form);
}

async function send(form, submitter) {
  const upload = form.closest(".refusal") && find("#dialog-body form[enctype]");
  if (upload) {
    // Only the form that holds the file can send it, so the reason for overruling goes there.
    const reason = find("[name='--overrule']", upload);
    reason.value = find("[name='--overrule']:not([type=hidden])", form).value;
    reason.closest("details")?.setAttribute("open", "");
    return send(upload, upload.contains(upload.sentBy ?? null) ? upload.sentBy : null);
  }
  const fields = fieldsOf(form, submitter);
  if (form.getAttribute("method") === "get") return follow(`${form.getAttribute("action")}?${new URLSearchParams(fields)}`, form);
  if (!dialog.contains(form)) {
    // A form on the screen is as fresh as the screen. It keeps its key until either of them hears from the table.
    const { seal } = document.body.dataset;
    if (form.unanswered?.seal !== seal) form.unanswered = { seal, key: newKey() };
    fields.set("_after", entryOf(seal));
    fields.set("_key", form.unanswered.key);
  }
  Object.assign(form, { isBegun: true, sentBy: submitter });
  await post(form, fields.has("_upload") ? fields : new URLSearchParams(fields));
}

/** `from` is where it was tapped, which for another try is the dialog. */
async function post(form, body, from = form) {
  const rested = new Promise((done) => setTimeout(done, REST_AFTER_A_TAP));
  const edits = formInDialog()?.edits;
  const again = () => post(form, body, formInDialog() ?? form);
  document.body.ariaBusy = true;
  unsentMoves.delete(moveOf(form));
  const answer = await waitForChange(form.getAttribute("action"), body, again);
  const isRecorded = answer?.dataset.answer === "receipt";
  if (isRecorded || answer?.matches("[data-key-spent]")) form.unanswered = null;
  if (!isRecorded) keepUnsent(form);
  else if (form.closest("#moves")) form.reset();
  for (const field of findAll("fieldset", form)) (field.matches("[data-at-once]") ? untick : numberTheTicks)(field);
  const isEdited = formInDialog()?.edits !== edits;
  playFromTheFelt();
  // A preview of what the form no longer says must not be confirmed.
  if (!(isEdited && answer?.dataset.answer === "preview")) show(answer, from);
  if (isEdited) outdateRefusals();
  await rested;
  document.body.ariaBusy = null;
}

/** A page on plain HTTP has no `navigator.clipboard`. */
function copy(button) {
  const text = h("textarea", { class: "unseen", readonly: true }, button.dataset.copy);
  button.after(text);
  text.select();
  const isCopied = document.execCommand("copy");
  if (isCopied) text.remove();
  else text.className = "to-copy";
  (isCopied ? button : text).focus();
  button.dataset.copied = isCopied ? "Copied" : "Copy it from below";
}

document.addEventListener("click", ({ target }) => target.matches("[data-copy]") && copy(target));

if (dialog) {
  let wasPressedOutside = false;
  // Whatever is pinned to the foot of the screen stands clear of a receipt.
  new ResizeObserver(([{ target }]) => document.body.style.setProperty("--toast", `${target.offsetHeight}px`)).observe(find("#toast"));
  document.addEventListener("submit", (event) => {
    // The form that starts a campaign leads to a whole new page.
    if (event.target.getAttribute("action") === "start") return;
    event.preventDefault();
    if (!document.body.ariaBusy) send(event.target, event.submitter);
  });
  document.addEventListener("pointerdown", ({ target }) => (wasPressedOutside = target === dialog));
  document.addEventListener("click", (event) => {
    const { target } = event;
    const link = target.closest("a[data-open], .document a");
    const isIdle = !(putAside || findAll("form:not([data-search])", dialog).some((form) => form.isBegun));
    if (target.closest("[data-close]") || (target === dialog && wasPressedOutside && isIdle)) putTheDialogAway();
    else if (target.closest("#toast") && !target.closest("form, .waiting")) find("#toast").replaceChildren();
    if (!link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    follow(link.getAttribute("href"));
  });
  document.addEventListener("input", ({ target }) => target.form && edited(target));
  document.addEventListener("keydown", (event) => {
    if (event.key === "/" && !event.target.matches("input, textarea")) {
      event.preventDefault();
      if (find("#find")) openFind(find("#find"));
    }
  });
  dialog.addEventListener("toggle", ({ target }) => {
    if (!target.matches("[data-repeats][open]")) return;
    find("input:not([type=hidden])", target).focus();
    target.scrollIntoView({ block: "nearest" });
  }, true);
  dialog.addEventListener("cancel", (event) => {
    // A file input that was left without a choice says the same.
    if (event.target !== dialog) return;
    event.preventDefault();
    if (document.body.ariaBusy) find(".waiting button")?.click();
    else putTheDialogAway();
  });
  dialog.addEventListener("close", () => {
    if (dialog.open) return;
    for (const each of findAll("#dialog-body, #way-back")) each.replaceChildren();
    putAside = null;
  });
}
