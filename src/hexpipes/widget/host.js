// Joins screen.js and drafts.js to anywidget's model.

// Without this attribute on the very element that has the focus, a notebook takes keys as commands.
const OWN_KEYS = "data-lm-suppress-shortcuts";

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
    send: (report) => model.send(report),
    onTyping: (typing) => drafts.keepTyping(frame(), typing),
    onAnswering: (isAnswering) => {
      hideCopy.textContent = isAnswering ? `.${frame().copy_class} { display: none }` : "";
    },
  });
  const drafts = mountDrafts(draftRow, frame(), screen.press);

  function show() {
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
    window.removeEventListener("keydown", guardKeys, true);
    for (const [name, handler] of Object.entries(handlers)) model.off(name, handler);
  };
}

export default { render };
