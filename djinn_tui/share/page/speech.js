// What a screen reader is told: only what is new.

let told = null;

function spokenSpan([text, roles]) {
  const thrown = dieIn([text, roles]);
  return thrown ? `${thrown.colour} ${thrown.face}` : inWords(text);
}

// The lines of `now` that follow its longest overlap with the end of `before`.
function newLines(before, now) {
  let kept = Math.min(before.length, now.length);
  while (kept && before.slice(-kept).join() !== now.slice(0, kept).join()) kept -= 1;
  return now.slice(kept);
}

function announce(view) {
  const now = {
    story: view.story.map((line) => line.map(spokenSpan).join("")),
    prose: proseInWords(view),
    state: [view.heading, view.turn && `${view.turn}’s turn`, askInWords()],
  };
  const before = told || { story: now.story, prose: now.prose, state: [] };
  const changed = now.state.filter((words, at) => words && words !== before.state[at]);
  const news = [
    ...newLines(before.story, now.story),
    ...now.prose.filter((words) => words && !before.prose.includes(words)),
    ...changed.map((words) => `${words}.`),
  ];
  if (news.length) say("spoken", news.join(" "));
  told = now;
}
