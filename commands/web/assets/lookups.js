// Searching as one types, and the way back through the pages that the dialog has shown.

const SEARCH_AFTER_TYPING = 120;
let searchTimer;
// The pages for looking things up that led to the one in the dialog.
let pagesBehind = [];
let pageInView = null;

const searchedFor = (form) => `${form.getAttribute("action")}?${new URLSearchParams(new FormData(form))}`;

/** Only the results are replaced, so the box keeps its words and the keyboard. False if they came too late. */
async function showResults(form) {
  clearTimeout(searchTimer);
  const [page, address] = [form.closest("[data-answer]"), searchedFor(form)];
  const answer = await answerTo(address);
  if (address !== searchedFor(form) || !form.isConnected) return false;
  find("[data-results]", page).replaceWith(find("[data-results]", answer) ?? h("div", { "data-results": true }, answer));
  page.dataset.address = address;
  drawCards(page);
  return true;
}

function offerTheWayBack() {
  const page = find("#dialog-body > *");
  if (page === pageInView) return;
  if (pageInView?.dataset.page) pagesBehind.push(pageInView);
  const returnedTo = pagesBehind.findIndex((each) => each.dataset.page === page?.dataset.page);
  const left = pagesBehind[returnedTo];
  if (!page || returnedTo >= 0) pagesBehind = pagesBehind.slice(0, Math.max(returnedTo, 0));
  pageInView = page;
  const last = pagesBehind.at(-1);
  if (last && !find(".trail", page)) page.prepend(h("a", { class: "trail", href: last.dataset.address, "data-open": true }, `‹ ${find("h2", last).textContent}`));
  if (left && left.dataset.address === page.dataset.address) dialog.scrollTop = left.scrolledTo ?? 0;
}

if (find("#dialog-body")) {
  new MutationObserver(offerTheWayBack).observe(find("#dialog-body"), { childList: true });
  dialog.addEventListener("click", () => pageInView && (pageInView.scrolledTo = dialog.scrollTop));
  document.addEventListener("input", ({ target }) => {
    if (!target.form?.matches("[data-search]")) return;
    clearTimeout(searchTimer);
    searchTimer = setTimeout(showResults, SEARCH_AFTER_TYPING, target.form);
  });
  document.addEventListener(
    "submit",
    async (event) => {
      if (!event.target.matches("[data-search]")) return;
      event.preventDefault();
      event.stopPropagation();
      if (await showResults(event.target)) find("#dialog-body [data-first]")?.click();
    },
    true,
  );
}
