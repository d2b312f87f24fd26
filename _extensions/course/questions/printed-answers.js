// Paper cannot fold an answer away, so there the answers come last, on a page of their own.
addEventListener("beforeprint", () => {
  const titles = document.querySelectorAll("main .question-title");
  if (!titles.length) return;
  const answers = Object.assign(document.createElement("section"), { id: "printed-answers" });
  answers.appendChild(document.createElement("h2")).textContent = "Answers";
  for (const title of titles) {
    const entry = answers.appendChild(document.createElement("div"));
    entry.append(title.cloneNode(true));
    for (const details of title.parentElement.querySelectorAll(":scope > details")) {
      const answer = details.querySelector(".revealed").cloneNode(true);
      const letter = details.querySelector("summary .letter");
      if (letter) answer.firstElementChild.prepend(`${letter.textContent}: `);
      entry.append(...answer.childNodes);
    }
  }
  const main = document.querySelector("main");
  main.insertBefore(answers, main.querySelector(":scope > #quarto-appendix"));
});

addEventListener("afterprint", () => document.querySelector("#printed-answers")?.remove());
