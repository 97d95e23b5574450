// A hero's seat: their sheet, the die that the table wants of them, and sending it.

const NO_ANSWER = "No answer came. If the table still asks for that die, tap again.";
const ANSWER_WITHIN = 10000; // Milliseconds.
const STEADY = 350; // A double tap must not answer the next die too.
const BUZZ = 200;
const FACES = [1, 2, 3, 4, 5, 6];

let ask = null; // The die that is wanted, as the view gives it.
let news = null;
let sending = false;

// `seat` is missing from the view that everyone shares.
function drawSeat(seat) {
  drawSheet(seat);
  drawAsk(seat ? seat.ask : null);
  drawNews(seat ? seat.news : null);
}

// What became of the last die, or that the hero is on the bench. It stands until it is untrue.
function drawNews(next) {
  if (next) {
    part("answer").className = "bad";
    say("answer", next);
  } else if (part("answer").textContent === news) {
    say("answer", "");
  }
  news = next;
}

function drawSheet(seat) {
  part("sheet").hidden = !seat;
  if (!seat) return;
  const { kind, stats, gear, conditions } = seat.sheet;
  say("sheet-title", `${seat.name}, ${kind}`);
  fill("stats", stats.flatMap(([name, value]) => [make("dt", "", name), make("dd", "", value)]));
  say("gear", [...gear, ...conditions].join(" · "));
}

function drawAsk(next) {
  const fresh = next && (!ask || ask.purpose !== next.purpose || ask.nth !== next.nth);
  ask = next;
  part("ask").hidden = !ask;
  if (!ask) return;
  say("purpose", ask.purpose);
  const how = ask.lower ? "Throw two dice, and tap the lower." : "Throw it, and tap its face.";
  say("wanted", `Your ${ask.die}. ${ask.need} ${how}`);
  FACES.forEach((face, at) => refill(part("faces").children[at], die(face, ask.colour)));
  if (fresh) onNewAsk();
}

function onNewAsk() {
  if (!sending) say("answer", "");
  scrollTo(0, 0);
  if (!sending && navigator.vibrate) navigator.vibrate(BUZZ); // No iPhone can.
}

// What a screen reader is told of the die that is wanted, if one is.
function askInWords() {
  return ask && `${ask.purpose}. Your ${ask.die}. ${ask.need.replace(/\.$/, "")}`;
}

function holdButtons(held) {
  sending = held;
  for (const button of part("ask").querySelectorAll("button")) {
    button.setAttribute("aria-disabled", held);
  }
}

// A null face asks the table to roll it. The ticket makes a second try safe.
async function postDie(ticket, face) {
  const body = JSON.stringify({ ticket, face });
  try {
    const answer = await fetchWithin(ANSWER_WITHIN, `/${SECRET}/die`, { method: "POST", body });
    return { said: (await answer.json()).said, taken: answer.ok };
  } catch (lost) {
    return { said: NO_ANSWER, taken: false };
  }
}

async function sendDie(face) {
  if (!ask || sending) return;
  holdButtons(true);
  say("answer", "");
  const { said, taken } = await postDie(ask.ticket, face);
  part("answer").className = taken ? "good" : "bad";
  say("answer", said);
  setTimeout(() => holdButtons(false), STEADY);
}

function setUpSeat() {
  for (const face of FACES) {
    const button = make("button", "");
    button.addEventListener("click", () => sendDie(face));
    part("faces").append(button);
  }
  part("roll").addEventListener("click", () => sendDie(null));
}
