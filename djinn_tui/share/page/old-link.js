"use strict";
// The page of a link that leads nowhere. Its table may be shared again, so it keeps looking.

const LOOK_EVERY = 5000; // Milliseconds.

async function look() {
  if (!document.hidden) {
    const answer = await fetch(location.pathname, { method: "HEAD" }).catch(() => null);
    if (answer && answer.ok) location.reload();
  }
  setTimeout(look, LOOK_EVERY);
}

setTimeout(look, LOOK_EVERY);
