// Joins screen.js and drafts.js to anywidget's model.

// Without this attribute on the very element that has the focus, a notebook takes keys as commands.
const OWN_KEYS = "data-lm-suppress-shortcuts";
const BOXED = "jp-mod-outputsScrolled";

const isForTheNotebook = ({ key, ctrlKey, metaKey, shiftKey, altKey }) =>
  key === "Escape" ||
  (key === "Enter" && (ctrlKey || metaKey || shiftKey || altKey)) ||
  (key === "s" && (ctrlKey || metaKey));

function render({ model, el }) {
  const [draftRow, root, hideCopy] = ["div", "div", "style"].map((tag) =>
    document.createElement(tag),
  );
  el.append(draftRow, root, hideCopy);
  const frame = () => model.get("_frame");

  const screen = mountScreen(root, {
    whileSilent: "Waiting for Python. If it was restarted, run this cell again and click Restore.",
    send(report) {
      try {
        model.send(report);
      } catch {
        // The kernel is gone. The screen says so when no answer comes, and keeps what is typed.
      }
    },
    onTyping: (typing) => drafts.keepTyping(frame(), typing),
    onAnswering: (isAnswering) => {
      hideCopy.textContent = isAnswering ? `.${frame().copy_class} { display: none }` : "";
    },
  });
  const drafts = mountDrafts(draftRow, frame(), screen.press);

  // Notebook 7 would put a tall output in a small scrolling box, and take it out again, unasked.
  const boxing = new MutationObserver(unbox);
  function unbox() {
    const cell = el.closest(".jp-Cell");
    if (cell?.classList.contains(BOXED)) cell.classList.remove(BOXED);
    if (cell) boxing.observe(cell, { attributeFilter: ["class"] });
  }

  function show() {
    unbox();
    drafts.keep(frame());
    screen.show(frame());
  }

  function guardKeys(event) {
    const [target] = event.composedPath();
    if (el.contains(target)) target.toggleAttribute(OWN_KEYS, !isForTheNotebook(event));
  }

  const handlers = { "change:_frame": show, comm_live_update: screen.refresh };
  for (const [name, handler] of Object.entries(handlers)) model.on(name, handler);
  window.addEventListener("keydown", guardKeys, true);
  show();
  screen.refresh();
  return () => {
    screen.unmount();
    boxing.disconnect();
    window.removeEventListener("keydown", guardKeys, true);
    for (const [name, handler] of Object.entries(handlers)) model.off(name, handler);
  };
}

export default { render };
