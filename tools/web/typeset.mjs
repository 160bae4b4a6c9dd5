// Typeset a page's formulas ahead of time, so that the page needs no script to show them.
// Reads [[tex, display], ...] as JSON, and writes each as SVG and MathML with what the SVGs share.
import { json } from "node:stream/consumers";
import MathJax from "mathjax";

await MathJax.init({
  loader: { load: ["input/tex", "output/svg"] },
  tex: {
    packages: { "[-]": ["noundefined"] }, // or a mistyped command would be printed in red
    formatError: (_, error) => {
      throw error;
    },
  },
  // Left to itself MathJax guesses the x-height of the text, and sets its formulas too large.
  svg: { fontCache: "global", exFactor: 0.442 },
});

const { adaptor, output } = MathJax.startup;
const lean = (markup) => markup.replace(/ data-(latex|latex-item|c)="[^"]*"/g, "");
const formulas = [];
for (const [tex, display] of await json(process.stdin)) {
  try {
    const svg = adaptor.outerHTML(await MathJax.tex2svgPromise(tex, { display }));
    const mathml = await MathJax.tex2mmlPromise(tex, { display });
    formulas.push({ svg: lean(svg), mathml: lean(mathml).replace(/\n\s*/g, "") });
  } catch (error) {
    console.error(`MathJax cannot typeset ${tex}\n${error.message}`);
    process.exit(1);
  }
}
const glyphs = adaptor.outerHTML(output.fontCache.getCache());
const css = adaptor.cssText(MathJax.svgStylesheet());
const shared = `<style>${css}</style><svg style="display:none">${glyphs}</svg>`;
process.stdout.write(JSON.stringify({ formulas, shared }));
