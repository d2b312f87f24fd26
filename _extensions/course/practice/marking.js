// Reads a typed number, and compares it with a draw's answer and with its mistakes.
window.practiceMarking = (() => {
  const NUMBER = /^([+-]?) ?([\d., ]*\d[.,]?)(?: ?(?:e|[x×*] ?10\^)([+-]?\d+))?$/;
  const PLAIN = /^\d*[.,]?\d*$/;
  const GROUPED = /^[1-9]\d{0,2}(?:(?:,\d{3})+(?:\.\d*)?|(?: \d{3})+(?:[.,]\d*)?)$/;

  const decimals = (text) => {
    const [, sign, digits = "?", power = 0] = text.trim().match(NUMBER) ?? [];
    const spellings = [];
    if (GROUPED.test(digits)) spellings.push(digits.replaceAll(digits.includes(" ") ? " " : ",", ""));
    if (PLAIN.test(digits)) spellings.push(digits);
    return spellings.map((spelling) => Number(`${sign}${spelling.replace(",", ".")}e${power}`));
  };

  // Every number that the text could mean: none, one, or for "1,250" both 1250 and 1.25.
  const readings = (typed) => {
    const text = typed.toLowerCase().replace(/[−–]/g, "-").replace(/\s+/g, " ").trim();
    const [top, bottom = "1", extra] = text.replace(/%$/, "/100").split("/");
    if (extra !== undefined) return [];
    return decimals(top)
      .flatMap((above) => decimals(bottom).map((below) => above / below))
      .filter(Number.isFinite);
  };

  // Could someone who reached `exact` have typed `value`, rounding to two digits or more?
  const roundsTo = (exact, value) => {
    const gap = Math.abs(exact - value) * (1 - 1e-9);
    const halfOfSecondDigit = 0.05 * 10 ** Math.floor(Math.log10(Math.abs(exact)));
    const hasTwoDigits = Number(value.toPrecision(2)) === value;
    return gap <= Math.abs(exact) / 200 || (hasTwoDigits && gap <= halfOfSecondDigit);
  };

  // The result is "right", "wrong" (with the mistake, if it has a name), "rounded" or "unread".
  const markNumber = (draw, typed) => {
    const values = readings(typed);
    if (!values.length) return { result: "unread" };
    if (values.some((value) => Math.abs(value - draw.answer) < draw.tolerance)) return { result: "right" };
    for (const value of values) {
      const [nearest] = [draw, ...draw.mistakes]
        .filter(({ answer }) => roundsTo(answer, value))
        .sort((a, b) => Math.abs(a.answer - value) - Math.abs(b.answer - value));
      if (nearest) return nearest === draw ? { result: "rounded" } : { result: "wrong", mistake: nearest };
    }
    return { result: "wrong" };
  };

  const markChoice = (draw, chosen) => {
    if (chosen === "") return { result: "unchosen" };
    const mistake = draw.mistakes.find(({ answer }) => answer === Number(chosen));
    return mistake ? { result: "wrong", mistake } : { result: "right" };
  };

  return { readings, mark: (draw, given) => (draw.choices.length ? markChoice : markNumber)(draw, given) };
})();
