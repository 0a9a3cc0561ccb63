// Keeps each screen's draft in the browser's storage, and offers those of earlier screens.
//
// Every screen writes under an id of its own, so that none can write over another's work.

const DRAFT_PREFIX = "hexpipes.draft.";
const MOST_DRAFTS = 50;
const WHEN = { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" };
const NOT_KEPT = "This browser cannot keep a draft, so what you enter is lost if Python restarts.";

function storedDrafts() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(DRAFT_PREFIX));
  return keys.map((key) => JSON.parse(localStorage[key])).sort((a, b) => b.time - a.time);
}

function describeDraft({ summary, time, typing }) {
  const when = new Date(time).toLocaleString([], WHEN);
  return `${when}: ${summary ?? "no tiles"}${typing ? " and more typing" : ""}`;
}

export function mountDrafts(row, firstFrame, press) {
  const [choice, restore] = ["select", "button"].map((tag) => document.createElement(tag));
  row.className = "hexpipes-screen hexpipes-drafts";
  choice.ariaLabel = "Earlier work, the latest first";
  restore.textContent = "Restore";
  let offers = [];
  let ownId;

  function withStorage(use) {
    try {
      use();
    } catch {
      row.replaceChildren(Object.assign(document.createElement("p"), { textContent: NOT_KEPT }));
      row.firstChild.role = "alert";
    }
  }

  function write(record) {
    const key = DRAFT_PREFIX + record.id;
    if (!(key in localStorage)) {
      for (const { id } of storedDrafts().slice(MOST_DRAFTS - 1)) forget(id);
    }
    localStorage[key] = JSON.stringify({ ...record, time: Date.now() });
  }

  const forget = (id) => localStorage.removeItem(DRAFT_PREFIX + id);

  // Once the row is there it stays, so that nothing below it moves.
  function offer({ kind, draft }) {
    const isRestored = ownId !== undefined;
    ownId = draft.id;
    offers = storedDrafts().filter((each) => each.kind === kind && each.id !== ownId);
    choice.replaceChildren(...offers.map((each) => new Option(describeDraft(each), each.id)));
    // A second tap on Restore must not bring in yet another draft.
    if (isRestored) choice.prepend(new Option("Restored", "", true, true));
    restore.disabled = isRestored;
    if (offers.length) row.replaceChildren("Earlier:", choice, restore);
  }

  choice.addEventListener("change", () => (restore.disabled = !choice.value));
  restore.addEventListener("click", () => {
    withStorage(() => {
      // Its own screen may have gone on since the offer was made.
      const chosen = offers.find(({ id }) => id === choice.value);
      const { id, text, typing } = storedDrafts().find(({ id }) => id === chosen.id) ?? chosen;
      restore.disabled = true;
      if (text) press({ restore: text, draft: id });
      for (const report of [typing ?? []].flat()) press(report);
    });
  });

  withStorage(() => offer(firstFrame));
  return {
    keep: (frame) =>
      withStorage(() => {
        const { kind, draft } = frame;
        const stored = JSON.parse(localStorage[DRAFT_PREFIX + draft.id] ?? "{}");
        // A notebook may have saved an old frame, which must not replace a later draft.
        const isLater = !(stored.revision >= draft.revision);
        if (draft.text && isLater) write({ ...draft, kind });
        if (draft.id !== ownId) {
          if (draft.text) forget(draft.replaces);
          offer(frame);
        }
      }),
    // What Python has not heard yet is a draft of its own, until it has.
    keepTyping: ({ kind, draft }, typing) =>
      withStorage(() => {
        const id = `${draft.id}.typing`;
        if (typing) write({ ...draft, id, kind, typing });
        else forget(id);
      }),
  };
}
