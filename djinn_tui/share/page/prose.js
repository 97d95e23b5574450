// The place for prose: a tale's page, with its goal, its choices and its ending.

const NO_PROSE = { title: "", goal: "", paragraphs: [], choices: [], ending: "", more: false };

// In a fight a digit is a die, so a stunt has no number.
function choiceRow(words, at, inFight) {
  const mark = inFight ? make("span", "mark brass", "•") : make("span", "badge", `${at + 1}`);
  return make("li", "", mark, make("span", "", words));
}

function drawProse(view) {
  const prose = view.prose || NO_PROSE;
  const before = part("paragraphs").textContent;
  part("prose").hidden = !view.prose;
  part("table").classList.toggle("reading", Boolean(view.prose) && !prose.beside_fight);
  say("title", prose.title);
  part("title").classList.toggle("unseen", prose.title === view.heading);
  say("goal", prose.goal && `Goal: ${prose.goal}`);
  fill("paragraphs", prose.paragraphs.map((line) => make("p", "", ...line.map(span))));
  fill("choices", prose.choices.map((words, at) => choiceRow(words, at, prose.beside_fight)));
  say("ending", prose.ending);
  part("more").hidden = !prose.more;
  if (view.prose && !prose.beside_fight && part("paragraphs").textContent !== before) {
    part("paragraphs").scrollTop = 0;
    scrollTo(0, 0);
  }
}

// What a screen reader is told of it, piece by piece.
function proseInWords(view) {
  const { paragraphs, choices, ending, beside_fight: inFight } = view.prose || NO_PROSE;
  return [
    ...paragraphs.map((line) => line.map(([text]) => text).join("")),
    ...choices.map((words, at) => `${inFight ? "Stunt" : `Choice ${at + 1}`}: ${words}.`),
    ending,
  ];
}
