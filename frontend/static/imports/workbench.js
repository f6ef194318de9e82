// Each control posts one edit: its name, its value and its data attributes, or else its form.
// Edits go one at a time and in order, so Import never overtakes a correction.

import { dragCleanAir } from "./clean-air.js";
import { redraw } from "./redraw.js";

const bench = document.getElementById("workbench");
const trouble = document.getElementById("trouble");
const token = document.querySelector("[name=csrfmiddlewaretoken]").value;
const waiting = [];
let channel = "";

async function send(body) {
  if (waiting.push(body) > 1) return;
  bench.ariaBusy = "true";
  trouble.hidden = true;
  try {
    while (waiting.length) {
      waiting[0].set("channel", channel);
      // Someone who tabs through a table needs only the last preview.
      if (waiting.length > 1) waiting[0].set("more", "yes");
      const headers = { "X-CSRFToken": token };
      const answer = await fetch(bench.dataset.url, { method: "POST", body: waiting[0], headers, redirect: "manual" });
      if (answer.type === "opaqueredirect") return location.replace(location.pathname);
      if (!answer.ok && answer.status !== 422) throw new Error(answer.statusText);
      const page = await answer.text();
      // What follows a refused edit was meant for a layout that did not come about.
      await redraw(bench, page, () => (answer.ok ? waiting.length === 1 : waiting.splice(1)));
      waiting.shift();
    }
  } catch {
    waiting.length = 0;
    Object.assign(trouble, { textContent: "That change did not reach the server. Reload the page and try again.", hidden: false });
  }
  bench.ariaBusy = "false";
}

function sendControl({ name, value, dataset }) {
  if (name === "redraw") channel = value;
  send(new URLSearchParams({ edit: name, value, ...dataset }));
}

// Not by `change`, which misses text that was carried over a redraw.
function sendTyped(input) {
  if (!input.matches("input[name]") || input.form || input.value === input.defaultValue) return;
  input.defaultValue = input.value;
  sendControl(input);
}

bench.addEventListener("focusout", ({ target }) => bench.dataset.redrawing || sendTyped(target));
bench.addEventListener("keydown", ({ key, target }) => key === "Enter" && sendTyped(target));
bench.addEventListener("change", ({ target }) => {
  if (target.form?.matches("[data-at-once]")) target.form.requestSubmit();
  else if (!target.form && target.matches("select")) sendControl(target);
});
bench.addEventListener("click", ({ target }) => {
  const button = target.closest("button[name]");
  if (button && !button.form) sendControl(button);
});
bench.addEventListener("submit", (event) => {
  event.preventDefault();
  send(new URLSearchParams(new FormData(event.target, event.submitter)));
});
bench.addEventListener("pointerdown", (event) => event.target.closest(".grip") && dragCleanAir(event, sendTyped));

// A doubtful column is of no use to anyone while it is scrolled out of sight.
for (const scroller of bench.querySelectorAll("#columns .table-scroll")) {
  const first = scroller.querySelector(".doubtful");
  if (first && first.offsetLeft + first.offsetWidth > scroller.clientWidth) scroller.scrollLeft = first.offsetLeft - 140;
}

// An earlier layout is offered only until the user begins a layout of their own.
const offer = bench.querySelector("[data-offer]");
if (offer) {
  const answer = await fetch(offer.dataset.offer, { redirect: "manual" }).catch(() => null);
  const html = answer?.ok ? await answer.text().catch(() => "") : "";
  if (offer.isConnected) offer.outerHTML = html;
}
