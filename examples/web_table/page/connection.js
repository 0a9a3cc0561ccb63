// The line to one table. What a player does waits in an outbox until the server has answered it, so
// an outage or a reload loses nothing.

const RETRY_MS = 700;
const ANSWER_MS = 5000;
const NEWS_MS = 14000; // longer than the server holds a request for news

const pause = (ms) => new Promise((done) => setTimeout(done, ms));
const darkness = matchMedia("(prefers-color-scheme: dark)");

// A browser may refuse storage. The game then works until a reload.
export function recall(key) {
  try {
    return localStorage.getItem(key);
  } catch (refusal) {
    return null;
  }
}

export function remember(key, text) {
  try {
    localStorage.setItem(key, text);
  } catch (refusal) {}
}

export async function openTable() {
  const response = await fetch("tables", { method: "POST" });
  if (!response.ok) throw Error(response.statusText);
  return response.json();
}

export const standardRules = () => fetch("rules").then((response) => response.json());

function randomToken() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-").padEnd(16, "-");
}

export function connect(id, { onChange, onRefusal }) {
  const token = recall(id) || randomToken();
  remember(id, token);
  const link = { id, state: null, isOffline: false, isMissing: false, act, get };
  link.outbox = JSON.parse(recall(`${id} outbox`) || "[]");
  let listening;
  let isSending = false;

  // It gives null if there is no such thing, and tries again after any other failure.
  // The body is asked for anew at each attempt.
  async function request(path, { body, since = 0, limit = ANSWER_MS } = {}) {
    for (;;) {
      const attempt = new AbortController();
      const timer = setTimeout(() => attempt.abort(), limit);
      if (since) listening = attempt;
      try {
        const query = `dark=${darkness.matches}&since=${since}`;
        const response = await fetch(`tables/${encodeURIComponent(id)}${path}?${query}`, {
          method: body ? "POST" : "GET",
          headers: { "Content-Type": "application/json", "X-Seat": token },
          body: body && JSON.stringify(body()),
          cache: "no-store",
          signal: attempt.signal,
        });
        if (response.status >= 500) throw Error(response.statusText);
        const answer = response.ok ? await response.json() : null;
        link.isOffline = false;
        return answer;
      } catch (failure) {
        since = 0; // so that the next answer comes at once
        if (attempt.isUnwanted) continue;
        link.isOffline = true;
        onChange();
        await pause(RETRY_MS);
      } finally {
        clearTimeout(timer);
      }
    }
  }

  function get(path) {
    return request(path, { limit: 10 * ANSWER_MS });
  }

  async function listen() {
    while (!link.isMissing) {
      const before = link.state;
      const state = await request("", { since: before ? before.revision : 0, limit: NEWS_MS });
      link.isMissing = !state;
      if (state && (link.state === before || state.revision > link.state.revision))
        link.state = state;
      onChange();
    }
  }

  async function send() {
    if (isSending) return;
    isSending = true;
    while (link.outbox.length) {
      let action;
      const state = await request("", { body: () => (action = link.outbox[0]) });
      link.outbox = link.outbox.filter((waiting) => waiting !== action);
      remember(`${id} outbox`, JSON.stringify(link.outbox));
      if (state && (!link.state || state.revision >= link.state.revision)) link.state = state;
      if (state && state.refusal) onRefusal(state.refusal, action);
      onChange();
    }
    isSending = false;
  }

  function act(action) {
    const moment = link.state ? link.state.moment : "";
    // A cell that has been replaced must not arrive first, and end the turn.
    if (action.do === "choose")
      link.outbox = link.outbox.filter((old) => old.do !== "choose" || old.moment !== moment);
    link.outbox.push(Object.assign({ moment }, action));
    remember(`${id} outbox`, JSON.stringify(link.outbox));
    send();
    onChange();
  }

  // A phone that has slept may be holding a request that is dead.
  function askAgain() {
    if (!listening) return;
    listening.isUnwanted = true;
    listening.abort();
  }
  darkness.addListener(askAgain);
  document.addEventListener("visibilitychange", askAgain);

  listen();
  send();
  return link;
}
