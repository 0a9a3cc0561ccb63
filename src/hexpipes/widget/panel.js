// Shows the markup that Python sends, and reports clicks and keys.

const KEYS = /^(\S|Arrow\w+|Backspace|Delete)$/;
// Without this attribute, JupyterLab takes digits and letters as commands on the notebook.
const OWN_KEYS = "data-lm-suppress-shortcuts";
// The buttons that people press quickly on purpose. On the rest, a double click is one click.
const REPEATABLE = ["u"];
const PATIENCE_MS = 2000;
const SILENT = "Python is not answering. It may be busy; if it was restarted, run this cell again.";

const pageLoad = (globalThis.hexpipesPageLoad ??= String(Math.random()));

function render({ model, el }) {
  const [notice, panel, hideCopy] = ["p", "div", "style"].map((tag) => document.createElement(tag));
  el.append(notice, panel, hideCopy);
  notice.className = "hexpipes-silent";
  panel.className = "hexpipes-panel tex2jax_ignore mathjax_ignore";
  panel.tabIndex = -1; // so that a click on the margin keeps the keys here
  panel.setAttribute(OWN_KEYS, "true");
  let shown, release, silence, lastPress;
  let isPressed = false;

  function setAnswering(isAnswering) {
    clearTimeout(silence);
    silence = undefined;
    notice.textContent = isAnswering ? "" : SILENT;
    hideCopy.textContent = isAnswering ? `.${model.get("_copy_class")} { display: none }` : "";
  }

  function send(report) {
    silence ??= setTimeout(() => setAnswering(false), PATIENCE_MS);
    model.send(report);
  }

  const greet = () => send({ page: pageLoad });
  const onAnswer = () => setAnswering(true);
  const focusCursor = () =>
    (panel.querySelector("[data-cursor] [tabindex='0']") ?? panel).focus({ preventScroll: true });

  function show() {
    // Replacing a button between its press and its release would lose the click.
    if (isPressed || shown === model.get("_markup")) return;
    const focused = panel.getRootNode().activeElement;
    const hadFocus = panel.contains(focused);
    panel.innerHTML = shown = model.get("_markup");
    if (!hadFocus) return;
    const buttons = [...panel.querySelectorAll("[data-press]")];
    const same = buttons.find((button) => button.dataset.press === focused.dataset.press);
    if (same) same.focus({ preventScroll: true });
    else focusCursor();
  }

  function onRelease() {
    release = setTimeout(() => {
      isPressed = false;
      show();
    }, 30);
  }

  panel.addEventListener("pointerdown", () => {
    clearTimeout(release);
    isPressed = true;
  });

  panel.addEventListener("click", (event) => {
    const control = event.target.closest("[data-cell][role], [data-press]");
    if (!control) return;
    const { press } = control.dataset;
    if (event.detail > 1 && !(press === lastPress && REPEATABLE.includes(press))) return;
    lastPress = press;
    send({ ...control.closest("[data-seat]")?.dataset, ...control.dataset });
  });

  panel.addEventListener("keydown", (event) => {
    const confirms = event.key === " " || (event.key === "Enter" && !event.shiftKey);
    if (event.ctrlKey || event.metaKey || event.altKey || !(confirms || KEYS.test(event.key))) {
      panel.removeAttribute(OWN_KEYS);
      setTimeout(() => panel.setAttribute(OWN_KEYS, "true"));
      return;
    }
    event.stopPropagation();
    if (confirms && event.target.closest("button")) return; // a button clicks itself
    event.preventDefault();
    if (confirms && event.repeat) return;
    const { cell } = event.target.dataset;
    if (panel.querySelector("[data-cursor]")) {
      focusCursor();
      send({ key: event.key });
    } else if (confirms && cell) send({ cell });
  });

  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  for (const type of ["pointerup", "pointercancel", "contextmenu"]) {
    window.addEventListener(type, onRelease, options);
  }
  // Browsers send a paste to the selection, which need not be where the focus is.
  window.addEventListener("paste", (event) => {
    if (!panel.contains(panel.getRootNode().activeElement)) return;
    event.preventDefault();
    event.stopPropagation();
    send({ paste: event.clipboardData.getData("text") });
  }, options);

  const handlers = { "change:_markup": show, "msg:custom": onAnswer, comm_live_update: greet };
  for (const [name, handler] of Object.entries(handlers)) model.on(name, handler);
  show();
  onAnswer();
  greet();
  return () => {
    listening.abort();
    for (const [name, handler] of Object.entries(handlers)) model.off(name, handler);
  };
}

export default { render };
