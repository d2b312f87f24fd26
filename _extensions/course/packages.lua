-- The folder in which `make` put the JavaScript packages, beside Quarto's own programs.
local deno = os.getenv("QUARTO_DENO") or "deno"
return os.getenv("NODE_MODULES") or pandoc.path.directory(pandoc.path.directory(deno)) .. "/lib/node_modules"
