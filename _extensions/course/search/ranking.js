// Turns the site's sections into a function from a query to its best hits, with excerpts.
function makeSearch(sections) {
  const MOST_HITS = 12;
  const EXCERPT_WORDS = 28;
  const WORD = /[\p{L}\p{N}]+/gu;
  const FILLER = new Set(
    "a an and are as at be by can do does for from how i if in is it my of on or s should the to use vs what when which why with".split(" "),
  );
  const SPELLED = { α: "alpha", β: "beta", κ: "kappa", λ: "lambda", σ: "sigma", sklearn: "scikit" };

  // Enough for "standardise", "standardized" and "standardization" to meet.
  function stem(word) {
    const plain = word.normalize("NFKC").toLowerCase();
    if (FILLER.has(plain)) return null;
    if (Object.hasOwn(SPELLED, plain)) return SPELLED[plain];
    return plain
      .replace(/(?<=...)i[sz](ations?|e[sd]?|ing)$/, "iz")
      .replace(/(?<=..)ie[sd]$/, "y")
      .replace(/(?<=..[^s])s$/, "")
      .replace(/(?<=...)(ing|ed|ion|age|e)$/, "")
      .replace(/([^ls\d])\1$/, "$1");
  }

  // A name such as BayesianRidge is found whole, and by its parts.
  const stems = (word) => [...new Set([word, ...word.split(/(?<=[a-z])(?=[A-Z])/)].map(stem))].filter(Boolean);

  const index = new MiniSearch({
    fields: ["heading", "anchor", "page", "text", "more"],
    tokenize: (text) => text.match(WORD) ?? [],
    processTerm: stems,
    searchOptions: {
      processTerm: stem,
      boost: { heading: 3, anchor: 1.5, page: 0.7, more: 0.5 },
      boostDocument: (id) => sections[id].weight,
      prefix: (term, position, terms) => term.length > 2 && position === terms.length - 1,
    },
  });
  index.addAll(sections.map((section, id) => ({ ...section, id, anchor: section.address.split("#sec-")[1] })));

  // The stretch of prose that holds most of the words found, from the start of its sentence.
  function excerpt(text, terms) {
    const words = text.split(" ");
    const found = words.map((word) => (word.match(WORD) ?? []).flatMap(stems).filter((term) => terms.includes(term)));
    const count = (start) => new Set(found.slice(start, start + EXCERPT_WORDS).flat()).size;
    const sentences = [...words.keys()].filter((at) => at === 0 || /[.?!:]$/.test(words[at - 1]));
    const start = sentences.reduce((best, at) => (count(at) > count(best) ? at : best));
    const end = start + EXCERPT_WORDS;
    const shown = words.slice(start, end).join(" ") + (end < words.length ? "\u00a0…" : "");
    return shown.split(/([\p{L}\p{N}]+)/u).map((part) => ({ text: part, matches: stems(part).some((term) => terms.includes(term)) }));
  }

  // Only a word that is nowhere on the site is taken for a misspelling.
  const fuzzy = (term) => term.length > 3 && !index.search(term, { processTerm: String }).length && 0.25;

  return (query) => {
    return index
      .search(query.slice(0, 200), { fuzzy })
      .slice(0, MOST_HITS)
      .map(({ id, terms }) => ({ ...sections[id], excerpt: excerpt(sections[id].text, terms) }));
  };
}
