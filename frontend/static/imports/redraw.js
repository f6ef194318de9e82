// Replaces the preview, and leaves the user where they were: focus, typing, folds and scrolling.

let released = Promise.resolve();

// A button that is replaced between press and release is never clicked.
addEventListener("pointerdown", ({ target }) => {
  if (target.matches("select")) return;
  released = new Promise((resolve) => {
    for (const type of ["pointerup", "pointercancel", "contextmenu"]) {
      addEventListener(type, () => setTimeout(resolve), { once: true });
    }
  });
});

// `stillWanted` is asked at the last moment, since another edit may have come in the meantime.
export async function redraw(root, html, stillWanted) {
  await released;
  if (!stillWanted()) return;
  const all = (selector) => [...root.querySelectorAll(selector)];
  const again = (old) => old?.id && document.getElementById(old.id);
  const focused = root.contains(document.activeElement) ? document.activeElement : null;
  const anchor = focused?.closest("section[id], details.card[id]");
  const top = anchor?.getBoundingClientRect().top;
  const folds = all("details[id]");
  const scrolled = all(".table-scroll[id]").map((one) => [one, one.scrollLeft]);

  root.dataset.redrawing = "yes";
  root.innerHTML = html;
  delete root.dataset.redrawing;

  for (const old of folds) {
    const fold = again(old);
    if (fold) fold.open = old.open || fold.matches("[data-insists]");
  }
  for (const [old, left] of scrolled) again(old)?.scrollTo({ left });
  if (again(anchor)) scrollBy(0, again(anchor).getBoundingClientRect().top - top);
  const control = again(focused);
  if (!control) return;
  control.focus({ preventScroll: true });
  if (!focused.matches("input:not([type=checkbox])")) return;
  if (focused.value !== focused.defaultValue) control.value = focused.value;
  if (control.type === "text") control.setSelectionRange(focused.selectionStart, focused.selectionEnd);
}
