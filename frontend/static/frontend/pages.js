// The little behaviour that HTML and htmx do not give by themselves.
(() => {
  const { signIn } = document.currentScript.dataset;
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];

  function closeMenus(except) {
    all(".menu[open]").forEach((menu) => menu.contains(except) || (menu.open = false));
  }
  document.addEventListener("click", ({ target }) => closeMenus(target));
  document.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    document.querySelector(".menu[open] > summary")?.focus();
    closeMenus(null);
  });

  // A menu hangs to the left of its button, where a narrow screen may have no room.
  document.addEventListener("toggle", ({ target }) => {
    const panel = target.matches(".menu[open]") && target.querySelector(":scope > .card");
    if (!panel) return;
    panel.style.translate = "";
    panel.style.translate = `${Math.max(0, 16 - panel.getBoundingClientRect().left)}px`;
  }, true);

  // Asks before what cannot be undone, and keeps a double click from starting two runs.
  let lastPost = {};
  document.addEventListener("submit", (event) => {
    const { submitter, timeStamp, target: form } = event;
    if (event.defaultPrevented || form.method !== "post") return;
    const twice = submitter === lastPost.submitter && timeStamp - lastPost.timeStamp < 1000;
    const question = submitter?.dataset.confirm;
    if (twice || (question && !confirm(question))) event.preventDefault();
    else lastPost = { submitter, timeStamp };
  });

  // The browser cannot point at an invalid field while it is folded away.
  document.addEventListener("invalid", ({ target }) => {
    all("details").forEach((fold) => fold.contains(target) && (fold.open = true));
  }, true);

  // A form that is redrawn keeps open what the user had opened.
  document.addEventListener("htmx:configRequest", ({ detail: { formData } }) => {
    all("[data-fold][open]").forEach((fold) => formData.append("unfolded", fold.dataset.fold));
  });

  // A header's box ticks its column; controls that act on ticked rows wait until there are enough.
  function countTicks() {
    all("[data-needs-ticks]").forEach((control) => {
      const ticked = [...control.form.elements].filter((box) => box.matches("[data-tick]:checked"));
      control.disabled = ticked.length < Number(control.dataset.needsTicks);
    });
  }
  document.addEventListener("change", ({ target }) => {
    if (target.matches("[data-tick-all]")) {
      all("[data-tick]", target.closest("table")).forEach((box) => (box.checked = target.checked));
    }
    if (target.matches("[data-submits]")) target.form.requestSubmit();
    countTicks();
  });
  addEventListener("pageshow", countTicks);

  // Reloading a page that shows a new secret must not post again and make another.
  const once = document.querySelector("[data-shown-once]");
  if (once) history.replaceState(null, "", once.dataset.shownOnce);

  // Times are sent in UTC and read on the reader's own clock.
  const clock = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
  htmx.onLoad((content) => {
    all("time[datetime]", content).forEach((time) => (time.textContent = clock.format(new Date(time.dateTime))));
    countTicks();
  });

  document.addEventListener("samples-chosen", async ({ detail: url }) => {
    const dialog = document.getElementById("chosen-samples");
    await htmx.ajax("GET", url, dialog);
    dialog.showModal();
  });

  // A session that has ended must not put the sign-in page inside another one.
  document.addEventListener("htmx:beforeSwap", (event) => {
    if (new URL(event.detail.xhr.responseURL).pathname !== signIn) return;
    event.preventDefault();
    location.reload();
  });

  const trouble = document.getElementById("trouble");
  document.addEventListener("htmx:afterRequest", ({ detail: { successful, xhr } }) => {
    if (successful) trouble.hidden = true;
    else if (xhr.status) complain(`That did not work (${xhr.status} ${xhr.statusText}). Reload the page and try again.`);
  });
  document.addEventListener("htmx:sendError", () => complain("The server does not answer. Check your connection."));
  function complain(message) {
    Object.assign(trouble, { textContent: message, hidden: false });
  }
})();
