// Chooses a problem, shows it and gives the verdict. Every number and sentence of it comes ready-made.
window.practiceDraws = {};
{
  const { history, place } = practiceRecord;
  const folder = document.currentScript.src;
  const part = (name) => document.getElementById(`practice-${name}`);
  const templates = JSON.parse(part("index").textContent);
  const past = (template) => ({ shown: 0, missed: false, ...history.read()[template.name] });
  const note = (template, changes) => history.write({ [template.name]: { ...past(template), ...changes } });
  const isMissed = (template) => past(template).missed;

  const REVISIT = "What I got wrong";
  const MISSED_EVERY = 3;
  const TOPICS = new Map([
    ["The main lecture, mixed", ({ lesson }) => lesson.startsWith("lectures/regularization.")],
    ["The whole unit, mixed", () => true],
    ...templates.map(({ topic }) => [topic, (template) => template.topic === topic]),
    [REVISIT, isMissed],
  ]);
  const VERDICTS = {
    right: "<strong>Correct.</strong>",
    wrong: "<strong>Not quite.</strong>",
    rounded: "<strong>Nearly.</strong> The answer is exact, so give it without rounding.",
    unread: "Type one number, such as −0.25, 1/4 or 2e-3.",
    unchosen: "Choose an answer first.",
  };

  let current; // the template and the draw on show
  let latestRequest;

  // A problem that went wrong comes back every few turns. Otherwise, the least practised is next.
  function choose(turn) {
    if (part("topic").value === REVISIT && !templates.some(isMissed)) part("topic").selectedIndex = 0;
    const inTopic = templates.filter(TOPICS.get(part("topic").value));
    const others = inTopic.length > 1 ? inTopic.filter((template) => template !== current?.template) : inTopic;
    const pool = turn % MISSED_EVERY === 0 && others.some(isMissed) ? others.filter(isMissed) : others;
    const fewest = Math.min(...pool.map((template) => past(template).shown));
    const due = pool.filter((template) => past(template).shown === fewest);
    return due[Math.floor(Math.random() * due.length)] ?? pool[0];
  }

  const load = ({ name }) =>
    practiceDraws[name] ??
    new Promise((done) => {
      const script = document.createElement("script");
      script.src = new URL(`draws-${name}.js`, folder);
      script.onload = script.onerror = () => done(practiceDraws[name]);
      document.head.append(script);
    });

  // Resolves to whether it was shown: it may fail to load, or be overtaken by a later request.
  async function show(template, version) {
    const request = (latestRequest = {});
    const draws = await load(template);
    if (request !== latestRequest) return false;
    part("failure").textContent = draws ? "" : "The problem did not load. Check your connection, and try again.";
    if (!draws) return false;

    const draw = draws[version % draws.length] ?? draws[0];
    current = { template, draw };
    part("title").textContent = template.title;
    part("place").textContent = `${template.topic} · version ${draws.indexOf(draw) + 1} of ${draws.length}`;
    part("statement").innerHTML = draw.statement;
    part("picture").innerHTML = draw.picture;
    part("choices").innerHTML = draw.choices
      .map((choice, i) => `<label><input type="radio" name="choice" value="${i}"><span>${choice}</span></label>`)
      .join("");
    part("choices").hidden = !draw.choices.length;
    part("typed").hidden = draw.choices.length > 0;
    part("form").reset();
    part("working").open = false;
    part("working").querySelector("div").innerHTML = draw.working;
    part("working").querySelector("a").href = new URL(`../../../${template.lesson}`, folder);
    part("problem").hidden = false;
    showVerdict({});
    showMissed();
    return true;
  }

  async function setProblem({ template, takeFocus }) {
    const turn = (place.read().turn ?? 0) + 1;
    template ??= choose(turn);
    const version = past(template).shown;
    if (!(await show(template, version))) return;
    note(template, { shown: version + 1 });
    place.write({ topic: part("topic").value, name: template.name, version, turn, given: "", checked: false, tried: false });
    if (takeFocus) {
      part("title").focus({ preventScroll: true });
      part("topic").scrollIntoView({ block: "nearest", behavior: "instant" });
    }
  }

  const field = () => (current.draw.choices.length ? part("form").elements.choice : part("number"));

  function showVerdict({ result = "", mistake }) {
    const advice = result === "wrong" ? (mistake?.text ?? "Try again, or open the working.") : "";
    part("verdict").innerHTML = result && `${VERDICTS[result]} ${advice}`;
    part("verdict").dataset.result = result;
    part("problem").classList.toggle("solved", result === "right");
  }

  function showMissed() {
    const topics = templates.filter(isMissed).map(({ topic }) => topic);
    const counts = [...new Set(topics)].map((topic) => `${topic} (${topics.filter((t) => t === topic).length})`);
    part("missed").hidden = !topics.length;
    part("missed").firstElementChild.textContent = `To try again: ${counts.join(", ")}.`;
    part("topic").lastElementChild.disabled = !topics.length;
  }

  // Only the first try at a draw counts, since after it the page has given hints.
  function recordTry(missed) {
    if (!place.read().tried) note(current.template, { missed });
    place.write({ tried: true });
    showMissed();
  }

  part("form").addEventListener("submit", (event) => {
    event.preventDefault();
    const verdict = practiceMarking.mark(current.draw, field().value);
    if (verdict.result === "right" || verdict.result === "wrong") recordTry(verdict.result === "wrong");
    place.write({ given: field().value, checked: true });
    showVerdict(verdict);
    part("verdict").scrollIntoView({ block: "nearest", behavior: "instant" });
  });
  part("form").addEventListener("input", () => {
    place.write({ given: field().value, checked: false });
    showVerdict({});
  });
  part("working").addEventListener("toggle", () => part("working").open && recordTry(true));
  part("topic").addEventListener("change", () => setProblem({}));
  part("next").addEventListener("click", () => setProblem({ takeFocus: true }));
  part("again").addEventListener("click", () => setProblem({ template: current.template, takeFocus: true }));
  part("revisit").addEventListener("click", () => {
    part("topic").value = REVISIT;
    setProblem({ takeFocus: true });
  });
  part("forget").addEventListener("click", () => {
    templates.forEach((template) => note(template, { missed: false }));
    part("next").focus();
    showMissed();
  });

  async function resume() {
    const { topic, name, version, given, checked } = place.read();
    part("topic").append(...[...TOPICS.keys()].map((title) => new Option(title, title, false, title === topic)));
    const template = templates.find((each) => each.name === name);
    if (!template) return setProblem({});
    if (!(await show(template, version))) return;
    field().value = given;
    if (checked) showVerdict(practiceMarking.mark(current.draw, given));
  }
  resume();
}
