// Shows the markup that Python sends, and reports clicks and keys.

const CONTROLS = "[data-cell], [data-press]";
const KEYS = /^(\S|Arrow\w+|Backspace|Delete)$/;

function render({ model, el }) {
  el.classList.add("hexpipes-panel", "tex2jax_ignore", "mathjax_ignore");
  // Otherwise JupyterLab takes digits and letters as commands on the notebook.
  el.dataset.lmSuppressShortcuts = "true";

  function show() {
    const focused = el.getRootNode().activeElement;
    const hadFocus = el.contains(focused);
    const press = focused?.dataset?.press;
    el.innerHTML = model.get("_markup");
    if (hadFocus) {
      const same = [...el.querySelectorAll("[data-press]")].find((b) => b.dataset.press === press);
      (same ?? el.querySelector("[data-cell][tabindex='0']")).focus({ preventScroll: true });
    }
  }

  el.addEventListener("click", (event) => {
    const control = event.target.closest(CONTROLS);
    if (control) model.send({ ...control.dataset });
  });

  el.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const onCell = event.target.closest("[data-cell]");
    const confirms = event.key === "Enter" || event.key === " ";
    if (confirms && event.shiftKey) return;
    if (confirms || KEYS.test(event.key)) event.stopPropagation();
    if (confirms ? onCell : KEYS.test(event.key)) {
      event.preventDefault();
      model.send({ key: confirms ? "Enter" : event.key });
    }
  });

  model.on("change:_markup", show);
  show();
  return () => model.off("change:_markup", show);
}

export default { render };
