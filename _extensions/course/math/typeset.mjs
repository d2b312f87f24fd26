// Reads [{tex, display}] on standard input and writes [{html} or {error}].
import { pathToFileURL } from "node:url";

const { default: katex } = await import(pathToFileURL(Deno.args[0]).href);
const formulas = await new Response(Deno.stdin.readable).json();

function typeset({ tex, display }) {
  try {
    const html = katex.renderToString(tex, { displayMode: display, strict: "error" });
    // KaTeX writes each formula three times, and Quarto would index all three for search. So the TeX
    // goes, and the drawn version waits in a comment that site/slimming.py opens after the render.
    const drawn = new RegExp(`<span class="katex-html".*(?=(</span>){${display ? 2 : 1}}$)`, "s");
    return {
      html: html.replace(/<annotation .*<\/annotation>/s, "").replace(drawn, "<!--katex $&-->"),
    };
  } catch (error) {
    return { error: error.message };
  }
}

console.log(JSON.stringify(formulas.map(typeset)));
