// The form, and the verdict in plain words.

const MOST_MEGABYTES = 500;
const BUSY_MILLISECONDS = 100;
const [form, progress, verdictBox] = ["form", "progress", "#verdict"].map((selector) => document.querySelector(selector));

function say(kind, title, ...lines) {
  const element = (tag, text) => Object.assign(document.createElement(tag), { textContent: text });
  verdictBox.className = kind;
  verdictBox.replaceChildren(element("h2", title), ...lines.filter(Boolean).map((line) => element("p", line)));
  verdictBox.scrollIntoView({ block: "nearest" });
}

function tell(verdict, seals) {
  if (verdict.isJournal === false) return say("", "This is not a journal that this page can read", "Ask your GM for the file that “campaign export journal” writes.", verdict.message);
  if (verdict.isTooOld) {
    return say("", "Ask for a newer journal", verdict.message, "This is neither a pass nor a fault. A journal that is exported today must reach every seal.");
  }
  if (verdict.holds === null) return say("", "This page cannot check it", verdict.message, "Use verify_journal.py, or “campaign verify”.");
  if (!verdict.holds) {
    const isNewer = verdict.message.includes("does not know");
    return say("fails", "The record does not hold", verdict.message, isNewer && "If the journal is newer than this page, get a newer checker.");
  }
  const sealed = Math.max(0, ...seals.map((seal) => parseInt(seal)));
  say(
    seals.length ? "holds" : "",
    seals.length ? "The record holds" : "The record agrees with itself",
    seals.length
      ? `Nothing up to entry ${sealed} has changed since it was sealed. The journal ends at entry ${verdict.entries}.`
      : "Only a seal can show that it was not rewritten as a whole. Paste one that you kept from an earlier evening.",
    `Cards and dice: ${verdict.recomputed} proved fair, ${verdict.waiting} waiting for their seed to be published, and ${verdict.fromTable} typed in from the table.`,
    `Keep its seal for next time: ${verdict.entries}:${verdict.head}`,
  );
}

/** With pauses, so that a long journal does not freeze the page. */
async function verdictOn(file, seals) {
  const work = verifying(new Uint8Array(await file.arrayBuffer()), seals);
  for (let since = performance.now(); ; ) {
    const { done, value } = work.next();
    if (done) return value;
    if (performance.now() - since > BUSY_MILLISECONDS) {
      progress.value = value;
      await new Promise((resume) => setTimeout(resume));
      since = performance.now();
    }
  }
}

function setBusy(busy) {
  for (const field of form.elements) field.disabled = busy;
  progress.hidden = !busy;
}

form.addEventListener("input", () => verdictBox.replaceChildren());
// A button, not the form's own submission, which a policy or a viewer of attachments may forbid.
form.querySelector("button").addEventListener("click", async (event) => {
  event.preventDefault();
  if (!form.reportValidity()) return;
  const [file] = form.elements.journal.files;
  const pasted = form.elements.seals.value.toLowerCase();
  // A time of day, pasted with the message around a seal, is too short to be taken for one.
  const seals = pasted.match(/\d+:[0-9a-z]{5,}/g) ?? [];
  if (pasted.trim() && !(seals.length && seals.every((seal) => /:[0-9a-f]{64}$/.test(seal)))) {
    return say("", "That is not a whole seal", "A seal is an entry's number, a colon, and 64 letters and digits.");
  }
  if (file.size > MOST_MEGABYTES * 1e6) return say("", "That file is too large", `This page reads up to ${MOST_MEGABYTES} MB.`);
  verdictBox.replaceChildren();
  setBusy(true);
  try {
    tell(await verdictOn(file, seals), seals);
  } catch (error) {
    say("", "That file cannot be read", error.message);
  } finally {
    setBusy(false);
  }
});
document.documentElement.classList.toggle("dark", matchMedia("(prefers-color-scheme: dark)").matches);
