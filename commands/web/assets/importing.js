// A choice in an import's preview makes the preview afresh. An edit to the rest of its form only takes it away.

async function previewAgain(control) {
  const { form } = control;
  const old = control.closest("[data-answer]");
  const [place, top] = [findAll("input, select", old).indexOf(control), dialog.scrollTop];
  // What it says is out of date, so it can be neither confirmed nor changed further.
  find(".submit", old)?.remove();
  old.inert = true;
  await send(form);
  old.inert = false;
  const fresh = find("[data-preview]", form).lastElementChild;
  if (!fresh || fresh === old) return;
  old.remove();
  dialog.scrollTop = top;
  findAll("input, select", fresh)[place]?.focus({ preventScroll: true });
}

document.addEventListener("input", (event) => {
  if (!event.target.closest("[data-plan]")) return;
  event.stopPropagation();
  previewAgain(event.target);
}, { capture: true });
