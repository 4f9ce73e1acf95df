// Shrink the slide on show until nothing runs off it, and return how far it shrank.
function fit() {
  const frame = Reveal.getCurrentSlide().querySelector(".frame");
  let zoom = 1.02;
  do {
    zoom -= 0.02;
    frame.firstElementChild.style.zoom = zoom;
  } while (zoom > 0.3 && (frame.scrollHeight > frame.clientHeight || frame.scrollWidth > frame.clientWidth));
  return zoom;
}

const ready = (async () => {
  await new Promise((resolve) => addEventListener("load", resolve));
  await MathJax.startup.promise;
  await Reveal.initialize({
    width: 1280, height: 720, center: false, hash: true, slideNumber: "c/t", transition: "none",
    display: "grid", scrollActivationWidth: 0,
    keyboardCondition: () => !document.activeElement.shadowRoot,
  });
  for (const figure of document.querySelectorAll("[data-settings]")) figure.dataset.preventSwipe = "";
  Reveal.on("slidechanged", fit);
  document.fonts.addEventListener("loadingdone", fit);
  fit();
})();
