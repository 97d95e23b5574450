// A hero's seat: their sheet, the die that the table wants of them, and sending it.

const NO_ANSWER = "No answer came. If the table still asks for that die, tap again.";
const OTHER_PHONE = "Another phone at this seat has answered. ";
const ANSWER_WITHIN = 10000; // Milliseconds.
const STEADY = 350; // A double tap must not answer the next die too.
const NOTICE = 2000; // For a person to see that the question has changed.
const BUZZ = 200;
const FACES = [1, 2, 3, 4, 5, 6];

let ask = null; // The die that is wanted, as the view gives it.
let lastAsk = null; // The same, or the one before if it was taken away a moment ago.
let forgetting = null;
const ticketsSent = new Set();
const ticketsSeen = new Set();
let sending = false;
let held = null; // The timer that frees the buttons, while they are held.
let standing = ""; // What the last view had to say.

// `seat` is missing from the view that everyone shares.
function drawSeat(view) {
  drawSheet(view.seat);
  const before = standing;
  drawNews(view);
  drawAsk(view.seat ? view.seat.ask : null, standing !== before);
}

function answer(words, tone) {
  part("answer").className = tone;
  say("answer", words);
}

// What became of the last die, or why none is asked for. It stands until it is untrue.
function drawNews({ seat, unseated }) {
  const { news, receipt } = seat || { news: unseated };
  const theirs = receipt && !ticketsSent.has(receipt.ticket) && ticketsSeen.has(receipt.ticket);
  const words = news || (receipt ? `${theirs ? OTHER_PHONE : ""}${receipt.said}` : "");
  const said = receipt && !news ? words + receipt.ticket : words;
  if (said !== standing) answer(words, news || theirs ? "brass" : "good");
  standing = said;
}

function drawSheet(seat) {
  part("sheet").hidden = !seat;
  if (!seat) return;
  const { kind, stats, gear, conditions } = seat.sheet;
  say("sheet-title", `${seat.name}, ${kind}`);
  fill("stats", stats.flatMap(([name, value]) => [make("dt", "", name), make("dd", "", value)]));
  say("gear", [...gear, ...conditions].join(" · "));
}

const sameDie = (one, other) => ["purpose", "die", "nth"].every((key) => one[key] === other[key]);

// A finger may be on its way to the old question, unless it was this phone that answered it.
function guardAgainstLateTaps(next, withNews) {
  clearTimeout(forgetting);
  if (!next) {
    forgetting = setTimeout(() => (lastAsk = null), NOTICE);
    return;
  }
  const replaced = lastAsk && lastAsk.ticket !== next.ticket && !ticketsSent.has(lastAsk.ticket);
  if (replaced && (withNews || !sameDie(lastAsk, next))) holdButtons(NOTICE);
  lastAsk = next;
  ticketsSeen.add(next.ticket);
}

function drawAsk(next, withNews) {
  const fresh = next && (!ask || !sameDie(ask, next));
  if (ask || next) guardAgainstLateTaps(next, withNews);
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
  scrollTo(0, 0);
  if (!sending && navigator.vibrate) navigator.vibrate(BUZZ); // No iPhone can.
}

// What a screen reader is told of the die that is wanted, if one is.
function askInWords() {
  return ask && `${ask.purpose}. Your ${ask.die}. ${ask.need.replace(/\.$/, "")}`;
}

function drawButtons() {
  for (const button of part("ask").querySelectorAll("button")) {
    button.setAttribute("aria-disabled", sending || held !== null);
  }
}

function holdButtons(milliseconds) {
  clearTimeout(held);
  held = setTimeout(() => {
    held = null;
    drawButtons();
  }, milliseconds);
  drawButtons();
}

// A null face asks the table to roll it. The ticket makes a second try safe.
async function postDie(ticket, face) {
  const body = JSON.stringify({ ticket, face });
  try {
    const reply = await fetchWithin(ANSWER_WITHIN, `/${SECRET}/die`, { method: "POST", body });
    return { said: (await reply.json()).said, taken: reply.ok, refused: !reply.ok };
  } catch (lost) {
    return { said: NO_ANSWER, taken: false, refused: false };
  }
}

async function sendDie(face) {
  if (!ask || sending || held !== null) return;
  sending = true;
  const { ticket } = ask;
  ticketsSent.add(ticket);
  drawButtons();
  say("answer", "");
  const { said, taken, refused } = await postDie(ticket, face);
  if (refused) ticketsSent.delete(ticket);
  if (!taken || !part("answer").textContent) answer(said, taken ? "good" : "bad");
  sending = false;
  if (held === null) holdButtons(refused ? NOTICE : STEADY);
}

function setUpSeat() {
  for (const face of FACES) {
    const button = make("button", "");
    button.addEventListener("click", () => sendDie(face));
    part("faces").append(button);
  }
  part("roll").addEventListener("click", () => sendDie(null));
}
