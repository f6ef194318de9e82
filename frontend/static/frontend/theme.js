// Loaded before the page is painted, so that a chosen theme never flashes the other one.
document.documentElement.dataset.theme = localStorage.theme ?? "system";

document.addEventListener("click", ({ target }) => {
  const theme = target.dataset.chooseTheme;
  if (theme) document.documentElement.dataset.theme = localStorage.theme = theme;
});
