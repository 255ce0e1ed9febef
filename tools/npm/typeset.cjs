// Reads [[tex, isDisplay], ...] and writes [{html} or {error}, ...], as JSON.
const katex = require("katex");
const formulas = JSON.parse(require("node:fs").readFileSync(0, "utf8"));

function typeset([tex, displayMode]) {
  try {
    return { html: katex.renderToString(tex, { displayMode, strict: false }) };
  } catch (error) {
    return { error: error.message };
  }
}

process.stdout.write(JSON.stringify(formulas.map(typeset)));
