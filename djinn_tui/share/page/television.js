// Fitting everything on a screen that nobody scrolls. television.css draws each layout.

const TELEVISION = matchMedia("(min-width: 900px) and (min-height: 500px)");
const SIZES = [1.6, 1.4, 1.25, 1.1, 1, 0.9];
// From the roomiest to the tightest. "run-on" puts the notes straight after the name, and "brief"
// cuts them short after so many lines.
const LAYOUTS = [
  ...SIZES.flatMap((size) => [1, 2].map((columns) => ({ size, columns, detail: "full" }))),
  ...[1, 2].map((columns) => ({ size: 0.9, columns, detail: "run-on" })),
  ...[3, 2, 1].map((lines) => ({ size: 0.9, columns: 2, detail: "brief", lines })),
];
const NAMES_ONLY = { size: 0.9, columns: 3, detail: "names" }; // For a host of heroes.
const PROSE_SIZES = [1.6, 1.5, 1.4, 1.3, 1.2, 1.1, 1];
const BESIDE_PROSE = LAYOUTS.findIndex((layout) => layout.size <= 1.1);
const PER_LETTER = 60; // Milliseconds that it takes to read.
const SHORTEST_LOOK = 4000;
const MOST_ROWS = 60; // No layout holds more, so a larger crowd is cut before it is measured.

let fitted = { setting: "", layout: 0 };
let turning = { text: "", sheet: 0, since: 0, timer: null };

function overflows(box) {
  return box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;
}

function useLayout({ size, columns, detail, lines = 1 }) {
  const cast = part("cast");
  cast.style.setProperty("--size", size);
  cast.style.setProperty("--columns", columns);
  cast.style.setProperty("--lines", lines);
  cast.dataset.detail = detail;
}

// The fighters' places in the list: those who must stay in view, then the rest by who matters most.
function byImportance(view) {
  const acting = view.cast.findIndex((who) => who.name === view.turn);
  const rolled = new Set(view.dice.map((thrown) => thrown.caption));
  const places = view.cast.map((_, at) => at);
  const fromActor = [...places.slice(acting + 1), ...places.slice(0, acting + 1)];
  const those = (test) => fromActor.filter((at) => test(view.cast[at]));
  const needed = new Set([
    ...those((who) => who.name === view.turn),
    ...those((who) => rolled.has(who.name)),
    ...those((who) => who.hero),
  ]);
  const all = new Set([
    ...needed,
    ...those((who) => who.standing && (who.harm || who.recovers_in)),
    ...those((who) => who.standing && who.up),
    ...those((who) => who.standing),
    ...fromActor,
  ]);
  return { needed: needed.size, order: [...all] };
}

// Shows the first `count` of `order`, each in its own place, and counts the rest in one line.
function showOnly(view, order, count) {
  const shown = new Set(order.slice(0, count));
  [...part("cast").children].forEach((row, at) => (row.hidden = !shown.has(at)));
  const folded = view.cast.filter((_, at) => !shown.has(at));
  const standing = folded.filter((who) => who.standing).length;
  const counts = [];
  if (standing) counts.push(`${standing} more in the fight`);
  if (standing < folded.length) counts.push(`${folded.length - standing} more out of it`);
  say("folded", `And ${counts.join(", and ")}`);
  part("folded").hidden = !folded.length;
}

function showAsManyAsFit(view, order) {
  let [fits, tooMany] = [1, Math.min(order.length, MOST_ROWS) + 1];
  while (tooMany - fits > 1) {
    const count = Math.floor((fits + tooMany) / 2);
    showOnly(view, order, count);
    if (overflows(part("cast"))) tooMany = count;
    else fits = count;
  }
  showOnly(view, order, fits);
  return fits;
}

function fitCast(view) {
  const { needed, order } = byImportance(view);
  showOnly(view, order, MOST_ROWS);
  const reading = part("table").classList.contains("reading");
  // With the same fighters the type never grows again, so that it does not jump at each turn.
  const setting = [innerWidth, innerHeight, reading, ...view.cast.map((who) => who.name).sort()].join();
  const roomiest = setting === fitted.setting ? fitted.layout : reading ? BESIDE_PROSE : 0;
  for (let layout = roomiest; layout < LAYOUTS.length; layout += 1) {
    fitted = { setting, layout };
    useLayout(LAYOUTS[layout]);
    if (!overflows(part("cast"))) return;
  }
  if (showAsManyAsFit(view, order) < needed) {
    useLayout(NAMES_ONLY);
    showAsManyAsFit(view, order);
  }
}

// No line is shown in part. The first always stays.
function dropWhatOverflows(box) {
  const rows = [...box.querySelectorAll("li")];
  while (rows.length > 1 && overflows(box)) rows.pop().hidden = true;
}

// The soonest stay, and one line counts any for which there is no room.
function fitTimers() {
  const rows = [...part("timers").children];
  for (let folded = 1; folded < rows.length && overflows(part("clocks")); folded += 1) {
    rows[rows.length - folded].hidden = true;
    say("later", `And ${plural(folded, "later countdown")}`);
    part("later").hidden = false;
  }
}

function tooTall(box) {
  return box.scrollHeight > box.clientHeight;
}

function showSheet({ shown, top, height }) {
  for (const each of part("paragraphs").children) each.hidden = !shown.includes(each);
  part("paragraphs").style.maxHeight = height ? `${height}px` : "";
  part("paragraphs").scrollTop = top;
}

// A paragraph that is too long by itself is scrolled, by whole lines.
function scrolled(sheet) {
  const box = part("paragraphs");
  showSheet(sheet);
  if (!tooTall(box)) return [sheet];
  const line = parseFloat(getComputedStyle(box).lineHeight);
  const margin = parseFloat(getComputedStyle(sheet.shown[0]).marginTop);
  const height = line * Math.max(1, Math.floor(box.clientHeight / line));
  const length = Math.ceil((box.scrollHeight - margin - 1) / height);
  const letters = sheet.letters / length;
  return Array.from({ length }, (_, at) => ({ ...sheet, top: margin + at * height, height, letters }));
}

// The paragraphs in runs that each fit.
function sheetsOf(paragraphs) {
  const runs = [[]];
  for (const next of paragraphs) {
    const run = runs[runs.length - 1];
    showSheet({ shown: [...run, next], top: 0 });
    if (run.length && tooTall(part("paragraphs"))) runs.push([next]);
    else run.push(next);
  }
  const lettersIn = (run) => run.reduce((sum, each) => sum + each.textContent.length, 0);
  return runs.flatMap((shown) => scrolled({ shown, top: 0, letters: lettersIn(shown) }));
}

// Nobody can scroll a television, so prose that is too long for it goes round at a reader's pace.
function turnSheets() {
  part("part").hidden = false;
  say("part", "Part");
  const sheets = sheetsOf([...part("paragraphs").children]);
  const text = part("paragraphs").textContent;
  if (text !== turning.text) turning = { text, sheet: 0, since: Date.now(), timer: null };
  const at = turning.sheet % sheets.length;
  showSheet(sheets[at]);
  say("part", `Part ${at + 1} of ${sheets.length}`);
  // The time is counted from the turn, so that the steps of a fight do not hold a part up.
  const due = turning.since + Math.max(SHORTEST_LOOK, sheets[at].letters * PER_LETTER);
  turning.timer = setTimeout(() => {
    turning = { text, sheet: at + 1, since: Date.now(), timer: null };
    turnSheets();
  }, due - Date.now());
}

function fitProse(prose) {
  for (const size of PROSE_SIZES.filter((each) => !prose.beside_fight || each <= 1.2)) {
    part("prose").style.setProperty("--size", size);
    if (!tooTall(part("paragraphs")) && !overflows(part("prose"))) return;
  }
  turnSheets();
}

function fitScreen(view) {
  for (const row of document.querySelectorAll("li[hidden], #paragraphs [hidden]")) row.hidden = false;
  for (const id of ["folded", "later", "part"]) part(id).hidden = true;
  part("paragraphs").style.maxHeight = "";
  clearTimeout(turning.timer);
  if (!TELEVISION.matches) return;
  part("past").open = true;
  if (view.prose) fitProse(view.prose);
  fitTimers();
  dropWhatOverflows(part("story"));
  fitCast(view);
}
