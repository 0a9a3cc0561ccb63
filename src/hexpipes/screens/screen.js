// The browser's half of a screen. It shows frames, and reports clicks, keys and the field's text.
//
// Each report has a number, and each frame says the last that Python has heard. Python's text goes
// into the field only once it has heard them all, so it never wipes out typing that is under way.

const PATIENCE_MS = 3000;
const SECOND_TAP_MS = 800;
const BUSY_REFRESH_MS = 500;
const THEME_WATCH_MS = 500;
const SILENT = "Waiting for Python. If it was restarted, run this cell again and click Restore.";
// The buttons that people press quickly on purpose. On the rest, a double click is one click.
const REPEATABLE = ["undo", "redo"];
const REPORTED_KEYS = /^([a-z ]|Enter|Arrow\w+|Backspace|Delete)$/i;
const EDITS = /^(insert(Text|FromPaste|LineBreak)|deleteContent\w+)$/;

// Python counts characters, and the browser counts halves of some.
const toCharacters = (text, index) => [...text.slice(0, index)].length;
const fromCharacters = (text, count) => [...text].slice(0, count).join("").length;

// The browser's own undo knows nothing of what clicks have done to the text.
function stepFor({ key, ctrlKey, metaKey, shiftKey }) {
  if (!(ctrlKey || metaKey)) return undefined;
  return { z: shiftKey ? "redo" : "undo", y: "redo" }[key.toLowerCase()];
}

export function mountScreen(root, { send, onTyping, onAnswering }) {
  const tags = ["p", "div", "textarea", "div"];
  const [notice, above, field, below] = tags.map((tag) => document.createElement(tag));
  root.append(notice, above, field, below);
  root.className = "hexpipes-screen tex2jax_ignore mathjax_ignore";
  root.tabIndex = -1; // so that a click on the margin keeps the keys here
  notice.className = "hexpipes-silent";
  below.className = "hexpipes-parts";
  Object.assign(field, { spellcheck: false, autocomplete: "off", autocapitalize: "off" });

  const view = String(Math.random());
  const drawn = new Map();
  let frame, silence, busyRefresh, release, pointerType, wasDark;
  let lastClick = {};
  let reportsSent = 0;
  let isSilent = false;
  let isPointerDown = false;
  // The field as Python last knew it.
  let known = { field: "", text: "", caret: 0 };
  // A press, or a key on a held word, may change the text, so what follows waits for the answer.
  let awaitsEdit = false;
  const waiting = [];

  // Reporting

  // Each notebook has its own switch for themes, but a dark page always has light text.
  const isDark = () => getComputedStyle(root).color.match(/[\d.]+/g)?.[1] > 140;
  const themeWatch = setInterval(() => isDark() === wasDark || refresh(), THEME_WATCH_MS);

  const isAnswered = () => (frame.heard[view] ?? 0) >= reportsSent;
  const mustWait = () => awaitsEdit && !isSilent;
  const inTurn = (step) => (mustWait() ? waiting.push(step) : step());

  function goOn() {
    while (waiting.length && !mustWait()) waiting.shift()();
    reportTyping();
  }

  function report(details) {
    silence ??= setTimeout(() => {
      setSilent(true);
      goOn();
    }, PATIENCE_MS);
    send({ ...details, view, dark: (wasDark = isDark()), number: ++reportsSent });
  }

  function setSilent(value) {
    isSilent = value;
    notice.textContent = isSilent ? SILENT : "";
    onAnswering(!isSilent);
  }

  function typing() {
    const caret = toCharacters(field.value, field.selectionStart);
    return { field: known.field, text: field.value, caret };
  }

  // While Python is behind, keystrokes gather in the field, and then go as one report.
  function reportTyping(isUrgent = false) {
    const now = typing();
    if (field.hidden || (now.text === known.text && now.caret === known.caret)) return;
    if (now.text !== known.text) onTyping(now);
    if (!(isUrgent || isSilent || isAnswered())) return;
    if (frame.field.is_held && now.text !== known.text) awaitsEdit = true;
    report((known = now));
  }

  function press(details) {
    inTurn(() => {
      reportTyping(true);
      awaitsEdit = true;
      report(details);
    });
  }

  const refresh = () => report({ refresh: true });

  // Showing

  function show(next) {
    frame = next;
    draw();
    clearTimeout(busyRefresh);
    if (frame.is_busy) busyRefresh = setTimeout(refresh, BUSY_REFRESH_MS);
    if (!isAnswered()) return;
    clearTimeout(silence);
    silence = undefined;
    setSilent(false);
    showField(awaitsEdit);
    awaitsEdit = false;
    if (reportsSent) onTyping(null);
    goOn();
  }

  function showField(followsAnEdit) {
    field.hidden = !frame.field;
    if (field.hidden) return;
    const { name, label, text, selection, is_numeric: isNumeric, rows } = frame.field;
    Object.assign(field, { rows, ariaLabel: label, placeholder: label });
    field.inputMode = isNumeric ? "numeric" : "text";
    const isChanged = text !== known.text || name !== known.field;
    const typedOn = field.value.startsWith(known.text) ? field.value.slice(known.text.length) : "";
    if (isChanged) field.value = text + typedOn;
    if (selection && !typedOn && (isChanged || followsAnEdit)) {
      field.setSelectionRange(...selection.map((count) => fromCharacters(text, count)));
    }
    if (isChanged || followsAnEdit) known = { ...typing(), field: name, text };
  }

  const focused = () => root.getRootNode().activeElement;

  function draw() {
    // Replacing a button between its press and its release would lose the click.
    if (isPointerDown) return;
    const before = focused();
    const hadFocus = root.contains(before);
    for (const [part, html] of [[above, frame.above], [below, frame.below]]) {
      if (drawn.get(part) !== html) part.innerHTML = html;
      drawn.set(part, html);
    }
    if (!hadFocus || before.isConnected) return;
    const buttons = [...root.querySelectorAll("[data-press]")];
    const same = buttons.find((button) => button.dataset.press === before.dataset.press);
    const cells = [...root.querySelectorAll(".hexpipes-board [tabindex='0']")];
    const cell = cells.find((each) => each.dataset.cell === before.dataset.cell) ?? cells[0];
    (same ?? cell ?? root).focus({ preventScroll: true });
  }

  // The field

  // Does what the browser would have done, for a key that had to wait, and for Enter.
  function edit(inputType, data) {
    let { selectionStart: start, selectionEnd: end } = field;
    const isDeletion = inputType.startsWith("delete");
    if (isDeletion && start === end) {
      if (inputType.endsWith("Backward")) start = Math.max(0, start - 1);
      else end += 1;
    }
    field.setRangeText(isDeletion ? "" : (data ?? "\n"), start, end, "end");
    reportTyping();
    if (inputType === "insertLineBreak") press({ press: "enter" });
  }

  field.addEventListener("beforeinput", (event) => {
    const { inputType, data } = event;
    if (!EDITS.test(inputType) || !(mustWait() || inputType === "insertLineBreak")) return;
    event.preventDefault();
    inTurn(() => edit(inputType, data));
  });
  for (const type of ["input", "keyup", "pointerup"]) {
    field.addEventListener(type, () => mustWait() || reportTyping());
  }

  // Clicks and keys

  function activate(control) {
    const context = control.closest("[data-seat], [data-move]")?.dataset;
    if (control.ariaDisabled !== "true" || awaitsEdit) press({ ...context, ...control.dataset });
  }

  root.addEventListener("pointerdown", (event) => {
    clearTimeout(release);
    isPointerDown = true;
    pointerType = event.pointerType;
  });

  function onRelease() {
    release = setTimeout(() => {
      isPointerDown = false;
      draw();
    }, 30);
  }

  // A click leaves the focus in the field, so that typing goes on and a phone's keys stay up.
  root.addEventListener("mousedown", (event) => {
    const wantsField = pointerType === "mouse" || focused() === field;
    if (field.hidden || !wantsField || !event.target.closest("svg, button")) return;
    event.preventDefault();
    field.focus({ preventScroll: true });
  });

  root.addEventListener("click", (event) => {
    const control = event.target.closest(".hexpipes-board [data-cell], [data-press]");
    if (!control) return;
    const { press: command } = control.dataset;
    const seat = control.closest("[data-seat]")?.dataset.seat;
    const click = { command, cell: control.dataset.cell, seat, time: event.timeStamp };
    const isRepeat = command === lastClick.command && click.cell === lastClick.cell;
    if (event.detail > 1 && !(isRepeat && REPEATABLE.includes(command))) return;
    // A slow second tap would otherwise be the next player's move.
    const isSoon = click.time - lastClick.time < SECOND_TAP_MS;
    if (isRepeat && isSoon && seat !== lastClick.seat) return;
    lastClick = click;
    activate(control);
  });

  root.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const confirms = key === " " || key === "Enter";
    const step = stepFor(event);
    const movesCursor = target === field && frame.field.is_held && /^Arrow(Up|Down)$/.test(key);
    if (step || (movesCursor && !event.shiftKey)) {
      event.preventDefault();
      event.stopPropagation();
      return press(step ? { press: step } : { key });
    }
    if (event.ctrlKey || event.metaKey || event.altKey || (confirms && event.shiftKey)) return;
    if (key !== "Escape") event.stopPropagation();
    if (target === field || (confirms && target.closest("button"))) return;
    if (!field.hidden && /^\d$/.test(key)) return field.focus({ preventScroll: true });
    if (!REPORTED_KEYS.test(key)) return;
    event.preventDefault();
    if (confirms && event.repeat) return;
    if (confirms && target.closest("[data-move] [data-cell]")) activate(target);
    else press({ key: key.length === 1 ? key.toLowerCase() : key });
  });

  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  for (const type of ["pointerup", "pointercancel", "contextmenu"]) {
    window.addEventListener(type, onRelease, options);
  }

  function unmount() {
    listening.abort();
    for (const timer of [silence, busyRefresh, release, themeWatch]) clearTimeout(timer);
  }

  return { show, press, refresh, unmount };
}
