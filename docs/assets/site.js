// The language switch keeps the reader's place, and long formulas shrink.
(() => {
  const READING_LINE = 1 / 3; // of the window's height
  const SMALLEST_FORMULA = 0.72; // past this, it scrolls instead

  function place() {
    const top = (element) => element.getBoundingClientRect().top;
    const id = decodeURIComponent(location.hash.slice(1));
    const target = document.getElementById(id);
    if (target && top(target) >= 0 && top(target) < innerHeight) {
      return location.hash;
    }
    const passed = [...document.querySelectorAll("article :is(h2, h3)[id]")]
      .filter((heading) => top(heading) < innerHeight * READING_LINE);
    return scrollY && passed.length ? `#${passed.at(-1).id}` : "";
  }

  const link = document.querySelector(".language-switch");
  for (const event of ["pointerdown", "click"]) {
    link.addEventListener(event, () => (link.hash = place()));
  }

  function fit(block) {
    const formula = block.firstElementChild;
    formula.style.fontSize = "";
    if (block.scrollWidth > block.clientWidth) {
      const share = (block.clientWidth - 2) / block.scrollWidth;
      formula.style.fontSize = `${Math.max(share, SMALLEST_FORMULA)}em`;
    }
  }

  const fitAll = () =>
    document.querySelectorAll("div.arithmatex:has(> *)").forEach(fit);
  document.fonts.addEventListener("loadingdone", fitAll);
  document.addEventListener("toggle", fitAll, true);
  addEventListener("resize", fitAll);
  fitAll();
})();
