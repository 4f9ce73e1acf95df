// A box that scrolls sideways must be reachable by keyboard. The theme sees to code blocks
// once; formulas and folded solutions get their size later.
function markScrollingBoxes() {
  for (const box of document.querySelectorAll("article :is(div.math, pre, .text_html)")) {
    if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
  }
}

addEventListener("load", () => {
  new ResizeObserver(markScrollingBoxes).observe(document.querySelector("article") ?? document.body);
});

// Search fetches each page for its summary, which browsers forbid from file://.
if (location.protocol === "file:") DOCUMENTATION_OPTIONS.SHOW_SEARCH_SUMMARY = false;
