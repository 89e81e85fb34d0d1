// Asking the table. Every request has a time limit, and one that is slow says so.

const SLOW_AFTER = 1200;
const TIME_LIMIT = 15_000;
// For files, and for the GM's reads that can run long.
const LONG_TIME_LIMIT = 30 * 60_000;
const CAN_RUN_LONG = /^files$|[?&]_command=(audit|report\+rebuild|sql|verify)(&|$)/;
const NO_ANSWER = "The table did not answer.";
// Ends the request that someone is waiting for.
let awaited = null;

const complaint = (...parts) => h("div", { "data-answer": "refusal", class: "refusal", role: "alert" }, parts);

/** `again` repeats the very same request. A change's key keeps it from being recorded twice. */
async function answerTo(address, options = {}, again = null) {
  const ending = options.ending ?? new AbortController();
  const limit = setTimeout(() => ending.abort(), CAN_RUN_LONG.test(address) ? LONG_TIME_LIMIT : TIME_LIMIT);
  try {
    const response = await fetch(address, { ...options, signal: ending.signal, headers: { "X-Fragment": "yes" } });
    const text = await response.text();
    // Whatever the table itself says carries its policy.
    if (response.status >= 500 && !response.headers.has("Content-Security-Policy")) throw new Error("A proxy could not reach the table.");
    if (response.status === 204) return null;
    if (!response.headers.get("Content-Type")?.startsWith("text/html")) return complaint(text);
    const answer = find("[data-answer]", new DOMParser().parseFromString(text, "text/html"));
    return answer ?? complaint("This link no longer works. Ask the GM for a new one.");
  } catch {
    const doubt = options.method === "POST" && " That may have been recorded.";
    const safe = doubt && h("p", {}, "This button is safe: it records nothing twice.");
    const button = again && h("div", { "data-repeats": true }, safe, h("button", { type: "button", onclick: again }, "Try again"));
    return complaint(h("p", { class: "lead" }, NO_ANSWER, doubt), button);
  } finally {
    clearTimeout(limit);
  }
}

/** As `answerTo`, for what someone has tapped. It is null if they have gone on to something else. */
async function waitFor(address, options, again) {
  forgetTheRequest();
  const ending = new AbortController();
  // A change is always heard out.
  if (!options.method) awaited = ending;
  const stop = h("button", { type: "button", class: "small", onclick: () => ending.abort() }, "Stop waiting");
  const notice = h("div", { class: "waiting", role: "status" }, h("span", {}, "Waiting for the table…"), stop);
  const slow = setTimeout(() => (dialog.open ? dialog : find("#toast")).append(notice), SLOW_AFTER);
  const answer = await answerTo(address, { ...options, ending }, again);
  clearTimeout(slow);
  notice.remove();
  return options.method || awaited === ending ? answer : null;
}

function forgetTheRequest() {
  awaited?.abort();
  awaited = null;
}
