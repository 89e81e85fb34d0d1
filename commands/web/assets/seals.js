// A seat remembers the latest seal that it saw. That covers all before it, so one is enough to notice any rewriting.

const SEAL_KEY = `seal ${document.body.dataset.campaign}`;
const entryOf = (seal = "") => Number(seal.split(":")[0]);
let sealsChecked = Promise.resolve();

async function checkSeal(seal, follows) {
  const seen = localStorage.getItem(SEAL_KEY);
  let matches = !seen || seen === seal || seen === follows;
  if (!matches) {
    const response = await fetch(`seal?entry=${entryOf(seen)}`);
    if (!response.ok) return;
    matches = (await response.text()) === seen;
  }
  find("#warning").hidden = matches;
  find("#warning code").textContent = seen;
  // Another tab may have seen further already.
  if (matches && (!seen || entryOf(seal) > entryOf(seen))) localStorage.setItem(SEAL_KEY, seal);
}

function rememberSeal(seal, follows) {
  if (!find("#seal")) return;
  find("#seal").textContent = seal;
  // A check that could not reach the table is made again with the next seal.
  sealsChecked = sealsChecked.then(() => checkSeal(seal, follows)).catch(() => {});
}

find("#warning button")?.addEventListener("click", () => {
  localStorage.setItem(SEAL_KEY, find("#seal").textContent);
  find("#warning").hidden = true;
});
