"""The colours of every figure."""

# The three penalties keep these colours everywhere, and nothing else uses them.
RIDGE = "#0069aa"
LASSO = "#c24a00"
ELASTIC_NET = "#007a5a"
INK = "#22272e"
GREY = "#666e78"
LIGHT_GREY = "#8b939d"  # the faintest with a contrast of 3 to 1, in both themes
WINE = "#a02c6b"
GOLD = "#866500"
INDIGO = "#6246c8"
