// A phone draws no scroll bar, so a table or chart that is wider than the screen says so.

for (const box of document.querySelectorAll(".scrolls")) {
  const hint = Object.assign(document.createElement("p"), { className: "scroll-hint", hidden: true });
  hint.textContent = "Scroll sideways for more →";
  box.before(hint);
  const update = () => (hint.hidden = box.scrollWidth <= box.clientWidth);
  // Changing the layout from within the observer would be reported as a loop.
  new ResizeObserver(() => requestAnimationFrame(update)).observe(box);
  update();
}
