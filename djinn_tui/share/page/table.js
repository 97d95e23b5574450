// What everyone sees: the fighters, the countdowns, the last roll and the story.

const LATEST = 3; // The most lines of the story that a phone shows above the fighters.

function notesRow(who) {
  const facing = ([text, roles]) => span([text.replace(/^[→⇄] /, "facing "), roles]);
  const notes = who.notes.map((note) => make("span", "note", ...note.map(facing)));
  const timer = make("span", "timer", `recovers in ${who.recovers_in}`);
  if (who.recovers_in) notes.unshift(make("span", "note", timer));
  return make("span", "notes", ...notes.flatMap((note) => [note, " "]));
}

// Every row has room for the mark, so that no name moves when one comes.
function turnMark(who, view) {
  if (who.name === view.turn) return picture(make("span", "mark brass", "▶"), "acting");
  if (who.acted) return picture(make("span", "mark dim", "✓"), "has acted");
  return make("span", "mark");
}

function fighterRow(who, view) {
  const row = make("li", "", make("span", "who", turnMark(who, view), nameTag("name", who.name)));
  row.classList.toggle("hero", who.hero);
  row.classList.toggle("fallen", !who.standing);
  if (who.name === view.turn) {
    row.classList.add("turn");
    row.setAttribute("aria-current", "true");
  }
  const harm = plural(who.harm, view.blow) + (who.room ? ` of ${who.room}` : "");
  row.append(picture(make("span", "pips", ...who.pips.map(span)), harm), notesRow(who));
  return row;
}

function countdownRow(timer) {
  return make("li", "", nameTag("label", timer.name), " ", make("span", "badge", `${timer.left} left`));
}

function dieRow(thrown) {
  return make("li", "", die(thrown.face, thrown.colour), nameTag("caption", thrown.caption));
}

// The latest lines reach back to the last roll, and the rest are folded away on a phone.
function drawStory(story) {
  const newestFirst = [...story].reverse();
  const lastRoll = newestFirst.findIndex((line) => line.some(dieIn));
  const latest = lastRoll < 0 ? 1 : Math.min(lastRoll + 1, LATEST);
  const rows = newestFirst.map((line) => make("li", "", ...line.map(span)));
  fill("latest", rows.slice(0, latest));
  fill("earlier", rows.slice(latest));
  part("past").hidden = rows.length <= latest;
  part("rolls").hidden = !rows.length;
}

function rosterTitle(view) {
  if (view.turn) return `${view.turn}’s turn`;
  const waiting = view.cast.filter((who) => who.up).length;
  if (waiting) return `${waiting} yet to act`;
  return view.cast.length ? "At the table" : "Waiting for the Sultan";
}

function drawTable(view) {
  say("heading", view.heading);
  say("turn", rosterTitle(view));
  fill("timers", view.countdowns.map(countdownRow));
  fill("cast", view.cast.map((who) => fighterRow(who, view)));
  fill("dice", view.dice.map(dieRow));
  drawStory(view.story);
}
