// Starts a page's live parts, and fits its formulas and tables. This is no module,
// so that it runs in a page opened as a file too, and can say what is wrong.
(() => {
  const SMALLEST_FORMULA = 0.72; // past this, it scrolls instead
  const asFile = location.protocol === "file:";

  document.querySelector(".opened-as-file").hidden = !asFile;
  for (const part of document.querySelectorAll("[data-script]")) {
    const keepStill = (why) => Object.assign(part.dataset, { state: "still", why });
    if (asFile) keepStill("file");
    else import(new URL(`labs/core/${part.dataset.script}`, __md_scope)).catch(() => keepStill("download"));
  }

  function fitFormula(block) {
    const formula = block.firstElementChild;
    formula.style.fontSize = "";
    if (block.scrollWidth > block.clientWidth) {
      const share = (block.clientWidth - 2) / block.scrollWidth;
      formula.style.fontSize = `${Math.max(share, SMALLEST_FORMULA)}em`;
    }
  }

  // A table that is too wide lists each row's cells downwards, by their headings.
  function fitTable(table) {
    table.toggleAttribute("data-stacked", false);
    const box = table.closest(".md-typeset__scrollwrap") ?? table;
    if (box.scrollWidth <= box.clientWidth + 1) return;
    table.toggleAttribute("data-stacked", true);
    for (const cell of table.querySelectorAll("td:not(:has(.heading))")) {
      const heading = document.createElement("span");
      heading.className = "heading";
      heading.append(...table.rows[0].cells[cell.cellIndex].cloneNode(true).childNodes);
      const value = document.createElement("span");
      value.append(...cell.childNodes);
      cell.append(heading, value);
    }
  }

  function fitAll() {
    document.querySelectorAll("div.arithmatex:has(> *)").forEach(fitFormula);
    document.querySelectorAll("article table:not([class])").forEach(fitTable);
  }
  document.fonts.addEventListener("loadingdone", fitAll);
  document.addEventListener("toggle", fitAll, true);
  // A phone's height changes as it scrolls, and fitting then could move the page.
  let width = innerWidth;
  addEventListener("resize", () => {
    if (innerWidth !== width) fitAll();
    width = innerWidth;
  });
  addEventListener("load", fitAll);
  fitAll();
})();
