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

// Of a folder, only the notes and Obsidian's word on templates are read. The rest is counted, so its names are enough.
const IS_READ = /\.(md|markdown)$|\/\.obsidian\/(templates|plugins\/templater-obsidian\/data)\.json$/i;

document.addEventListener("formdata", ({ target, formData }) => {
  if (!find("[webkitdirectory]", target)) return;
  const files = formData.getAll("_upload");
  const dotted = new Set();
  formData.delete("_upload");
  for (const file of files) {
    const path = file.webkitRelativePath || file.name;
    const [dotFolder] = path.match(/^.*?\/\.[^/]*\//) ?? [];
    const isRead = IS_READ.test(path) && !(dotFolder && !path.endsWith(".json"));
    if (isRead || !dotted.has(dotFolder)) formData.append("_upload", isRead ? file : new Blob(), path);
    if (dotFolder) dotted.add(dotFolder);
  }
}, { capture: true });
