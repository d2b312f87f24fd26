// Reads [{tex, display}] on standard input and writes [{html} or {error}].
import { pathToFileURL } from "node:url";

const { default: katex } = await import(pathToFileURL(Deno.args[0]).href);
const formulas = await new Response(Deno.stdin.readable).json();

function typeset({ tex, display }) {
  try {
    const html = katex.renderToString(tex, { displayMode: display, strict: "error" });
    // Nothing reads the copy of the TeX that KaTeX leaves in each formula.
    return { html: html.replace(/<annotation .*<\/annotation>/s, "") };
  } catch (error) {
    return { error: error.message };
  }
}

console.log(JSON.stringify(formulas.map(typeset)));
