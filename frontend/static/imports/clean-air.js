// Dragging the end of the clean-air window writes into its number field, which does the rest.

export function dragCleanAir(down, done) {
  const grip = down.target.closest(".grip");
  const axes = grip.closest(".axes");
  const field = document.getElementById("set-baseline_s");
  const seconds = Number(axes.dataset.seconds);
  const decimals = Math.max(0, 2 - Math.floor(Math.log10(seconds)));
  // The handle's label is wide, and taking hold of it must not move the window.
  const held = down.clientX - grip.parentElement.getBoundingClientRect().right;

  grip.setPointerCapture(down.pointerId);
  grip.onpointermove = ({ clientX }) => {
    const { left, width } = axes.getBoundingClientRect();
    const share = Math.min(Math.max((clientX - held - left) / width, 0), 1);
    const chosen = Number((share * seconds).toFixed(decimals));
    grip.parentElement.style.width = `${100 * share}%`;
    grip.firstElementChild.textContent = `${chosen} s`;
    // 0 would mean that there is no baseline at all, which nobody means by letting go at the edge.
    field.value = chosen || "";
  };
  grip.onlostpointercapture = () => {
    grip.onpointermove = null;
    done(field);
  };
}
