// Following the table. It takes an EventSource, since WebKit holds back the end of a streamed fetch.
//
// A browser opens six connections to a host across all its tabs, and a die needs one of them. So a
// hidden tab holds no stream, and the visible windows hold at most STREAMS. They keep a roll of
// each other over a channel, and the last to have a stream also carries the views of those after it.

const SECRET = location.pathname.slice(1);
const STREAMS = 4;
// Milliseconds.
const FIRST_EVENT = 5000;
const SILENCE = 25000; // The server sends a pulse after 10 s of quiet.
const RETRY = 1000;
const RETRY_OLD_LINK = 5000;
const ROLL_CALL = 2000;
const MISSING = 3 * ROLL_CALL; // A window that has crashed or frozen says no goodbye.

async function fetchWithin(milliseconds, path, options) {
  const attempt = new AbortController();
  setTimeout(() => attempt.abort(), milliseconds);
  return fetch(path, { ...options, signal: attempt.signal });
}

// An EventSource never says why it failed. This gives the link's status, or 0 for no answer.
async function linkStatus() {
  try {
    return (await fetchWithin(FIRST_EVENT, `/${SECRET}`, { method: "HEAD" })).status;
  } catch (lost) {
    return 0;
  }
}

// Calls `onView` with each view, and `onTrouble` with the link's status while there is none.
function followTable(onView, onTrouble) {
  // Safari before 15.4 has no channel, so each of its windows is on its own.
  const channel = self.BroadcastChannel ? new BroadcastChannel("windows") : { postMessage() {} };
  const others = new Map(); // The other windows that are following, by id.
  let id = null; // Null while this window is not following. An older window's sorts first.
  let source = null;
  let carried = ""; // The ids of the windows that `source` was opened for.
  let timer = null; // Either the wait for an event, or the wait to try again.
  let attempt = 0;

  function after(milliseconds, work) {
    clearTimeout(timer);
    timer = setTimeout(work, milliseconds);
  }

  // A pulse has no view.
  function hear({ secret, view }) {
    if (view && secret !== SECRET) return;
    after(SILENCE, recover);
    if (view) onView(JSON.parse(view));
  }

  function windowsToCarry() {
    if (!id) return [];
    const me = { id, secret: SECRET };
    const roll = [me, ...others.values()].sort((one, other) => (one.id < other.id ? -1 : 1));
    const place = roll.indexOf(me) + 1;
    if (place < STREAMS) return [me];
    return place === STREAMS ? roll.slice(place - 1) : [];
  }

  function open(windows) {
    const secrets = [...new Set(windows.map((each) => each.secret))];
    const opened = new EventSource(`/${SECRET}/events?windows=${secrets.join()}`);
    const pass = (news) => {
      if (windows.length > 1) channel.postMessage({ kind: "news", to: carried, ...news });
      hear(news);
    };
    for (const secret of secrets) {
      opened.addEventListener(secret, (event) => pass({ secret, view: event.data }));
    }
    opened.addEventListener("pulse", () => pass({}));
    opened.addEventListener("error", recover);
    return opened;
  }

  function arrange() {
    const windows = windowsToCarry();
    const ids = windows.map((each) => each.id).join();
    if (ids === carried) return;
    if (source) source.close();
    carried = ids;
    source = windows.length ? open(windows) : null;
  }

  function answerRoll() {
    if (id) channel.postMessage({ kind: "here", id, secret: SECRET });
  }

  function leave() {
    if (id) channel.postMessage({ kind: "gone", id });
    id = null;
    attempt += 1;
    clearTimeout(timer);
    arrange();
  }

  function join() {
    leave();
    if (document.hidden) return;
    id = `${Date.now()}-${Math.random()}`;
    answerRoll();
    arrange();
    after(FIRST_EVENT, recover);
  }

  // It stays off the roll until its link answers, so it never carries others on a dead one.
  async function recover() {
    const wasFollowing = id !== null;
    leave();
    const own = attempt;
    const status = await linkStatus();
    if (own !== attempt) return;
    if (status === 200 && !wasFollowing) {
      join();
    } else {
      onTrouble(status);
      after(status === 404 ? RETRY_OLD_LINK : RETRY, recover);
    }
  }

  channel.onmessage = ({ data: message }) => {
    if (message.kind === "news") {
      if (id && message.to.split(",").includes(id)) hear(message);
      return;
    }
    if (message.kind === "gone") {
      others.delete(message.id);
    } else {
      if (!others.has(message.id)) answerRoll();
      others.set(message.id, { id: message.id, secret: message.secret, heardAt: Date.now() });
    }
    arrange();
  };

  setInterval(() => {
    for (const other of others.values()) {
      if (Date.now() - other.heardAt > MISSING) others.delete(other.id);
    }
    answerRoll();
    arrange();
  }, ROLL_CALL);

  document.addEventListener("visibilitychange", join);
  addEventListener("online", join);
  addEventListener("pagehide", leave);
  addEventListener("pageshow", (event) => event.persisted && join());
  join();
}
