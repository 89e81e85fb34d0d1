// Someone else's tap draws the moves afresh. What was being filled in is put back, while its move is still there.

const unsentMoves = new Map();

/** Its command, and what it fills in by itself. */
const moveOf = (form) => JSON.stringify(findAll("[type=hidden]:not([name=_key], [name=_after])", form).map((each) => [each.name, each.value]));
const controlsOf = (form) => findAll("input:not([type=hidden]), textarea", form);
const isTick = (control) => ["radio", "checkbox"].includes(control.type);

function keepUnsent(form) {
  if (form.closest("#moves") && !find("[data-at-once]", form)) unsentMoves.set(moveOf(form), form);
}

function putBack(form, old) {
  for (const control of controlsOf(form)) {
    const was = controlsOf(old).find((each) => each.name === control.name && each.type === control.type && (!isTick(each) || each.value === control.value));
    if (!was) continue;
    Object.assign(control, isTick(control) ? { checked: was.checked } : { value: was.value });
    if (was.checked) control.parentNode.dataset.order = was.parentNode.dataset.order;
  }
  for (const field of findAll("fieldset", form)) numberTheTicks(field);
  keepUnsent(form);
  const focused = old.lastFocused;
  if (!old.closest("details")?.open) return;
  for (let fold = form.closest("details"); fold; fold = fold.parentNode.closest("details")) fold.open = true;
  if (focused && !dialog.open) controlsOf(form).find((each) => each.name === focused && !isTick(each))?.focus({ preventScroll: true });
}

if (find("#moves")) {
  find("#moves").addEventListener("input", ({ target }) => target.form && keepUnsent(target.form));
  find("#moves").addEventListener("focusin", ({ target }) => target.form && (target.form.lastFocused = target.name));
  new MutationObserver(() => {
    for (const [move, old] of [...unsentMoves].filter(([, form]) => !form.isConnected)) {
      unsentMoves.delete(move);
      const form = findAll("#moves form").find((each) => moveOf(each) === move);
      if (form) putBack(form, old);
    }
  }).observe(find("#moves"), { childList: true });
}
