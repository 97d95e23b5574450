// The page as a whole. documents.py joins the other scripts and this one, which comes last.

const OLD_LINK = "This link no longer works, or another table is being shared. Ask the Sultan for a new one.";
const FULL = "The table is full. Trying again…";
const OUT_OF_TOUCH = "Out of touch with the table. Trying again…";
const TROUBLES = { 404: OLD_LINK, 429: FULL, 503: FULL };

let shownView = null;

function draw(view) {
  shownView = view;
  learnNames([...view.cast, ...view.countdowns].map((each) => each.name));
  document.title = `${view.seat ? view.seat.name : view.game} · Djinn`;
  say("line", "");
  say("whose", view.seat ? `${view.seat.name}’s seat` : view.game);
  part("table").hidden = false;
  drawTable(view);
  drawProse(view);
  drawSeat(view);
  fitScreen(view);
  announce(view);
}

function drawTrouble(status) {
  if (status === 404) part("table").hidden = true;
  say("line", TROUBLES[status] || OUT_OF_TOUCH);
}

// The window may change, and so may the room that a seat's answer leaves for the story.
const onResize = new ResizeObserver(() => requestAnimationFrame(() => shownView && fitScreen(shownView)));
onResize.observe(part("table"));
onResize.observe(part("answer"));

setUpSeat();
followTable(draw, drawTrouble);
