// A browser may break a line on either side of a formula, even before a comma that touches it.
addEventListener("DOMContentLoaded", () => {
  for (const formula of document.querySelectorAll("span.math")) {
    const { previousSibling: before, nextSibling: after } = formula;
    const unbroken = Object.assign(document.createElement("span"), { className: "unbroken" });
    unbroken.style.whiteSpace = "nowrap";
    formula.replaceWith(unbroken);
    unbroken.append(formula);
    if (before instanceof Text) unbroken.prepend(before.splitText(before.data.search(/\S*$/)));
    if (after instanceof Text) {
      after.splitText(after.data.search(/\s|$/));
      unbroken.append(after);
    }
  }
});
