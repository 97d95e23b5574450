"use strict";
// Everything that comes from the table is put in as text, never as markup.

const SILENCE = 25000; // Milliseconds without a heartbeat, after which the line is taken for dead.
const RETRY = 1000;
const STEADY = 350; // A double tap must not answer the next die too.
const CROWD = 8;
const PIPS = { 1: "4", 2: "08", 3: "048", 4: "0268", 5: "02468", 6: "023568" };
const LINK = location.pathname;

const part = (id) => document.getElementById(id);

function make(tag, classes, ...children) {
  const made = document.createElement(tag);
  if (classes) made.className = classes;
  made.append(...children);
  return made;
}

// Something drawn, with the words that a screen reader says in its place.
function picture(drawn, words) {
  drawn.setAttribute("role", "img");
  drawn.setAttribute("aria-label", words);
  return drawn;
}

// Only what changed is replaced, so that a screen reader keeps its place.
function fill(id, children) {
  const parent = part(id);
  children.forEach((child, at) => {
    const old = parent.children[at];
    if (!old) parent.append(child);
    else if (!old.isEqualNode(child)) old.replaceWith(child);
  });
  while (parent.children.length > children.length) parent.lastChild.remove();
}

function say(id, text) {
  if (part(id).textContent !== text) part(id).textContent = text;
}

const plural = (n, word) => `${n} ${word}${n === 1 ? "" : word.endsWith("ch") ? "es" : "s"}`;
const dieColour = (roles) => roles.split(" ").find((role) => role === "white" || role === "red");
const inWords = (text) => text.replace(/^( ?)[→⇄] /, "$1against ");

function span([text, roles]) {
  const colour = dieColour(roles);
  if (colour) return picture(make("span", colour, text[1]), `${colour} ${text[1]}`);
  return make(roles.includes("bold") ? "bdi" : "span", roles, inWords(text));
}

function spoken(line) {
  const word = ([text, roles]) => (dieColour(roles) ? `${dieColour(roles)} ${text[1]}` : inWords(text));
  return line.map(word).join("");
}

function die(face, colour) {
  const cells = [..."012345678"].map((at) => make("span", PIPS[face].includes(at) ? "pip" : ""));
  return picture(make("span", `die ${colour}`, ...cells), `${colour} ${face}`);
}

function figure(who, view) {
  const turn = who.name === view.turn;
  const classes = [who.hero && "hero", turn && "turn", !who.standing && "fallen"];
  const row = make("li", classes.filter(Boolean).join(" "), make("bdi", "name", who.name));
  if (turn) row.setAttribute("aria-current", "true");
  if (who.recovers_in) row.append(make("span", "timer", `recovers in ${who.recovers_in}`));
  const harm = plural(who.harm, view.blow) + (who.room ? ` of ${who.room}` : "");
  row.append(picture(make("span", "pips", ...who.pips.map(span)), harm));
  const notes = who.up && !view.turn ? [[["yet to act", "brass"]], ...who.notes] : who.notes;
  const parted = notes.flatMap((note, at) => [at ? " · " : "", ...note.map(span)]);
  if (notes.length) row.append(make("span", "notes", ...parted));
  return row;
}

function drawTable(view) {
  const idle = view.cast.length ? "At the table" : "Waiting for the Sultan";
  say("heading", view.heading);
  say("turn", view.turn ? `${view.turn}’s turn` : idle);
  const timers = view.countdowns.map((timer) =>
    make("li", "", make("bdi", "", timer.name), " ", make("span", "badge", `${timer.left} left`)));
  fill("timers", timers);
  fill("cast", view.cast.map((who) => figure(who, view)));
  part("cast").classList.toggle("crowd", view.cast.length > CROWD);
  part("rolls").hidden = !view.story.length;
  fill("dice", view.dice.map((one) => make("li", "", die(one.face, one.colour), make("bdi", "", one.caption))));
  fill("story", view.story.map((line) => make("li", "", ...line.map(span))).reverse());
}

function drawSheet(seat) {
  part("sheet").hidden = !seat;
  if (!seat) return;
  const { kind, stats, gear, conditions } = seat.sheet;
  say("sheet-title", `${seat.name}, ${kind}`);
  fill("stats", stats.flatMap(([name, value]) => [make("dt", "", name), make("dd", "", value)]));
  say("gear", [...gear, ...conditions].join(" · "));
}

// A seat's die

let ask = null;
let sending = false;

function drawAsk(next) {
  const fresh = next && (!ask || ask.purpose !== next.purpose || ask.nth !== next.nth);
  ask = next;
  part("ask").hidden = !ask;
  if (!ask) return;
  say("purpose", ask.purpose);
  const how = ask.lower ? "Throw two dice, and tap the lower." : "Throw it, and tap its face.";
  say("wanted", `Your ${ask.die}. ${how}`);
  [...part("faces").children].forEach((button, at) => button.replaceChildren(die(at + 1, ask.colour)));
  if (fresh) {
    if (!sending) say("answer", "");
    scrollTo(0, 0);
  }
}

function hold(held) {
  sending = held;
  for (const button of document.querySelectorAll("button")) button.setAttribute("aria-disabled", held);
}

async function send(face) {
  if (!ask || sending) return;
  hold(true);
  say("answer", "");
  const attempt = new AbortController();
  const timer = setTimeout(() => attempt.abort(), SILENCE);
  let said = "No answer came. If the table still asks for that die, tap again.";
  let taken = false;
  try {
    const body = JSON.stringify({ ticket: ask.ticket, face });
    const answer = await fetch(`${LINK}/die`, { method: "POST", body, signal: attempt.signal });
    [said, taken] = [(await answer.json()).said, answer.ok];
  } catch (lost) {
    // The ticket makes a second try safe.
  }
  clearTimeout(timer);
  part("answer").className = taken ? "good" : "bad";
  say("answer", said);
  setTimeout(() => hold(false), STEADY);
}

for (const face of [1, 2, 3, 4, 5, 6]) {
  const button = make("button", "");
  button.addEventListener("click", () => send(face));
  part("faces").append(button);
}
part("roll").addEventListener("click", () => send(null));

// What a screen reader is told: only what is new.

let told = null;

function announce(view) {
  const now = {
    story: view.story.map(spoken),
    state: [view.heading, view.turn && `${view.turn}’s turn`, ask && `${ask.purpose}. Your ${ask.die}`],
  };
  const before = told || { story: now.story, state: [] };
  let kept = Math.min(before.story.length, now.story.length);
  while (kept && before.story.slice(-kept).join() !== now.story.slice(0, kept).join()) kept -= 1;
  const changed = now.state.filter((words, at) => words && words !== before.state[at]);
  const news = [...now.story.slice(kept), ...changed.map((words) => `${words}.`)];
  if (news.length) say("spoken", news.join(" "));
  told = now;
}

function draw(view) {
  document.title = `${view.seat ? view.seat.name : view.game} · Djinn`;
  say("whose", view.seat ? `${view.seat.name}’s seat` : view.game);
  part("table").hidden = false;
  drawTable(view);
  drawSheet(view.seat);
  drawAsk(view.seat ? view.seat.ask : null);
  announce(view);
}

// The stream. EventSource would hide the heartbeats, and give up for good on a busy server.

let line = null;

async function listen(own) {
  let watchdog = setTimeout(() => own.abort(), 5 * RETRY);
  try {
    const answer = await fetch(`${LINK}/events`, { signal: own.signal });
    if (!answer.ok) return answer.status;
    const reader = answer.body.getReader();
    const decoder = new TextDecoder();
    let rest = "";
    for (let got = await reader.read(); !got.done; got = await reader.read()) {
      clearTimeout(watchdog);
      watchdog = setTimeout(() => own.abort(), SILENCE);
      const events = (rest + decoder.decode(got.value, { stream: true })).split("\n\n");
      rest = events.pop();
      const newest = events.filter((event) => event.startsWith("data: ")).pop();
      if (newest) {
        say("line", "");
        draw(JSON.parse(newest.slice(6)));
      }
    }
  } catch (lost) {
    // Asleep, out of range, or the Sultan has stopped. The next try finds out.
  } finally {
    clearTimeout(watchdog);
  }
  return 0;
}

async function connect() {
  if (line) line.abort();
  const own = (line = new AbortController());
  const status = await listen(own);
  if (own !== line) return;
  if (status === 404) {
    part("table").hidden = true;
    say("line", "This link no longer works. Ask the Sultan for a new one.");
  } else {
    say("line", status ? "The table is full. Trying again…" : "Out of touch with the table. Trying again…");
    setTimeout(() => own === line && connect(), RETRY);
  }
}

document.addEventListener("visibilitychange", () => document.hidden || connect());
addEventListener("online", connect);
connect();
