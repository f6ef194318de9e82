import { chosen, dropped, nameOf } from "./picking.js";
import { request, sendAll } from "./sending.js";

const zone = document.querySelector("[data-dropzone]");
const part = (name) => zone.querySelector(`[data-part=${name}]`);
const token = zone.elements.csrfmiddlewaretoken.value;
const files = (count) => `${count.toLocaleString("en")} ${count === 1 ? "file" : "files"}`;
let underWay = null;

function show(message, fraction) {
  part("status").textContent = message;
  if (fraction === undefined) part("bar").removeAttribute("value");
  else part("bar").value = fraction;
}

function setBusy(stopper) {
  underWay = stopper;
  part("idle").hidden = Boolean(stopper);
  part("busy").hidden = !stopper;
}

async function take(pick) {
  if (underWay) return;
  const stopper = new AbortController();
  const { signal } = stopper;
  let draft = null;
  setBusy(stopper);
  part("error").textContent = "";
  show("Looking through the files…");
  try {
    const picked = await pick((count) => {
      signal.throwIfAborted();
      show(`Looking through the folder: ${files(count)} so far…`);
    });
    if (!picked.length) throw new Error("There are no files in that. Choose a folder of recordings, a zip or a table.");
    // The server learns the totals first, and so refuses too much before any of it is sent.
    const totals = new FormData(zone);
    totals.set("name", nameOf(picked));
    totals.set("count", picked.length);
    totals.set("size", picked.reduce((sum, { file }) => sum + file.size, 0));
    draft = await request("POST", zone.action, totals, { token, signal });
    const progress = (fraction) => show(`Sending ${files(picked.length)}…`, fraction);
    await sendAll(picked, draft.files, { token, signal, progress });
    show("Reading the files…");
    underWay = null;
    location.assign(draft.page);
  } catch (error) {
    if (!signal.aborted) part("error").textContent = error.message;
    stopper.abort();
    setBusy(null);
    if (draft) fetch(draft.discard, { method: "POST", body: new FormData(zone), redirect: "manual" });
  }
}

// The whole window takes the drop: a near miss would otherwise open the file and leave the page.
for (const type of ["dragover", "dragleave", "drop"]) {
  window.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    zone.classList.toggle("over", type === "dragover");
    if (type === "drop") take((found) => dropped(event.dataTransfer, found));
  });
}

for (const button of zone.querySelectorAll("[data-opens]")) {
  const input = part(button.dataset.opens);
  button.addEventListener("click", () => input.click());
  input.addEventListener("change", () => {
    const picked = chosen(input);
    input.value = "";
    take(() => picked);
  });
}

part("stop").addEventListener("click", () => underWay?.abort());
window.addEventListener("beforeunload", (event) => underWay && event.preventDefault());
// Coming back, the browser restores the page as it was left.
window.addEventListener("pageshow", (event) => event.persisted && setBusy(null));
