// Shows the markup that Python sends, and reports clicks and keys.

const KEYS = /^(\S|Arrow\w+|Backspace|Delete)$/;
// Without this attribute, JupyterLab takes digits and letters as commands on the notebook.
const OWN_KEYS = "data-lm-suppress-shortcuts";

function render({ model, el }) {
  el.classList.add("hexpipes-panel", "tex2jax_ignore", "mathjax_ignore");
  el.setAttribute(OWN_KEYS, "true");
  let shown, release;
  let isPressed = false;

  const focusCursor = () => el.querySelector("[data-cell][tabindex='0']")?.focus({ preventScroll: true });

  function show() {
    // Replacing a button between its press and its release would lose the click.
    if (isPressed || shown === model.get("_markup")) return;
    const focused = el.getRootNode().activeElement;
    const hadFocus = el.contains(focused);
    el.innerHTML = shown = model.get("_markup");
    if (!hadFocus) return;
    const buttons = [...el.querySelectorAll("[data-press]")];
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

  el.addEventListener("pointerdown", () => {
    clearTimeout(release);
    isPressed = true;
  });

  el.addEventListener("click", (event) => {
    const control = event.target.closest("[data-cell][role], [data-press]");
    if (control) model.send({ ...control.dataset });
  });

  el.addEventListener("keydown", (event) => {
    const confirms = event.key === " " || (event.key === "Enter" && !event.shiftKey);
    if (event.ctrlKey || event.metaKey || event.altKey || !(confirms || KEYS.test(event.key))) {
      el.removeAttribute(OWN_KEYS);
      setTimeout(() => el.setAttribute(OWN_KEYS, "true"));
      return;
    }
    event.stopPropagation();
    if (confirms && !event.target.closest("[data-cell]")) return; // a button clicks itself
    event.preventDefault();
    focusCursor();
    model.send({ key: confirms ? "Enter" : event.key });
  });

  const listening = new AbortController();
  for (const type of ["pointerup", "pointercancel", "contextmenu"]) {
    window.addEventListener(type, onRelease, { capture: true, signal: listening.signal });
  }
  model.on("change:_markup", show);
  show();
  return () => {
    listening.abort();
    model.off("change:_markup", show);
  };
}

export default { render };
