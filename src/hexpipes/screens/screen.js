// The browser's half of a screen. It shows frames, and reports clicks, keys and the fields' texts.
//
// Each report has a number, and each frame says the last that Python has heard. Python's texts go
// into the fields only once it has heard them all, so they never wipe out typing that is under way.

const PATIENCE_MS = 3000;
const SECOND_TAP_MS = 800;
const BUSY_REFRESH_MS = 500;
const THEME_WATCH_MS = 500;
// A browser counts clicks half a second apart as a double click, but these are meant one by one.
const DOUBLE_CLICK_MS = 250;
const ANSWERS = "[data-tile], [data-press=sun], [data-press=moon]";
const STEPS = "[data-press=undo], [data-press=redo]";
const REPORTED_KEYS = /^([a-z ]|Enter|Arrow\w+|Backspace|Delete)$/i;
const EDITS = /^(insert(Text|FromPaste)|deleteContent\w+)$/;

// Python counts characters, and the browser counts halves of some.
const fromCharacters = (text, count) => [...text].slice(0, count).join("").length;

// The browser's own undo knows nothing of what clicks have done to the text.
function stepFor({ key, ctrlKey, metaKey, shiftKey }) {
  if (!(ctrlKey || metaKey)) return undefined;
  return { z: shiftKey ? "redo" : "undo", y: "redo" }[key.toLowerCase()];
}

export function mountScreen(root, { send, onTyping, onAnswering, whileSilent }) {
  const tags = ["p", "div", "fieldset", "div"];
  const [notice, above, form, below] = tags.map((tag) => document.createElement(tag));
  root.append(notice, above, form, below);
  root.className = "hexpipes-screen tex2jax_ignore mathjax_ignore";
  root.tabIndex = -1; // so that a click on the margin keeps the keys here
  notice.className = "hexpipes-silent";
  below.className = "hexpipes-parts";
  form.className = "hexpipes-fields";

  const view = String(Math.random());
  const drawn = new Map();
  let frame, silence, busyRefresh, release, pointerType, wasDark, lastPlace, inserted;
  let lastClick = {};
  let reportsSent = 0;
  let isSilent = false;
  let isPointerDown = false;
  let fields = [];
  // The field that has the keys, and each field's text, as Python last knew them.
  let current;
  const known = new Map();
  // The latest report for each field whose text Python has not answered yet.
  const unheard = new Map();
  // A press may change the texts or the field, so what follows it waits for the answer.
  let awaited = null;
  const waiting = [];

  // Reporting

  // Each notebook has its own switch for themes, but a dark page always has light text.
  const isDark = () => getComputedStyle(root).color.match(/[\d.]+/g)?.[1] > 140;
  const themeWatch = setInterval(() => isDark() === wasDark || refresh(), THEME_WATCH_MS);

  const isAnswered = () => (frame.heard[view] ?? 0) >= reportsSent;
  // Without Python typing goes on, except where it may be meant for another board.
  const mustWait = () => awaited && (!isSilent || awaited.press === "enter" || awaited.pasted);
  const inTurn = (step) => (mustWait() ? waiting.push(step) : step());

  function goOn() {
    enterWithoutPython();
    while (waiting.length && !mustWait()) waiting.shift()();
    reportTyping();
  }

  function enterWithoutPython() {
    const next = fields[fields.indexOf(current) + 1];
    if (!(isSilent && awaited?.press === "enter" && next)) return;
    awaited = null;
    (current = next).focus();
    next.setSelectionRange(next.value.length, next.value.length);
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
    notice.textContent = isSilent ? whileSilent : "";
    onAnswering(!isSilent);
  }

  const isUnreported = (field) => field.value !== known.get(field);

  function reportField(field, pasted) {
    known.set((current = field), field.value);
    report({ field: field.name, text: field.value, pasted });
  }

  // While Python is behind, keystrokes gather in the field, and then go as one report.
  function reportTyping(isUrgent = false, pasted) {
    for (const field of fields.filter(isUnreported)) {
      unheard.set(field.name, { field: field.name, text: field.value, pasted });
      onTyping([...unheard.values()]);
      if (isUrgent || isSilent || isAnswered()) reportField(field, pasted);
    }
  }

  function press(details) {
    inTurn(() => {
      reportTyping(true);
      report((awaited = details));
      enterWithoutPython();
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
    if (fields.some(isUnreported)) return reportTyping();
    showFields(awaited);
    awaited = null;
    unheard.clear();
    if (reportsSent) onTyping(null);
    goOn();
  }

  function showFields(lastPress) {
    const hadTheKeys = fields.includes(focused());
    if (fields.length !== frame.fields.length) {
      form.replaceChildren();
      current = undefined;
      fields = frame.fields.map(addField);
    }
    frame.fields.forEach(({ name, label, text, selection, ...flags }, index) => {
      const field = fields[index];
      field.previousSibling.textContent = label;
      field.inputMode = flags.is_numeric ? "numeric" : "text";
      field.ariaInvalid = String(flags.is_marked);
      field.name = name;
      if (field.value !== text) field.value = text;
      known.set(field, field.value);
      if (!flags.has_the_keys) return;
      current = field;
      if (hadTheKeys) field.focus({ preventScroll: lastPress?.press !== "enter" });
      // A frame that only redraws must leave alone a caret that the person has moved.
      const place = JSON.stringify([name, text, selection]);
      if (selection && (place !== lastPlace || lastPress)) {
        field.setSelectionRange(...selection.map((count) => fromCharacters(text, count)));
      }
      lastPlace = place;
    });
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
    for (const cell of root.querySelectorAll("[data-news] [data-cell]")) {
      const news = cell.closest("[data-news]").dataset.news.split(" ");
      cell.classList.toggle("hexpipes-news", news.includes(cell.dataset.cell));
    }
    if (!hadFocus || before.isConnected) return;
    const buttons = [...root.querySelectorAll("[data-press]")];
    const same = buttons.find((button) => button.dataset.press === before.dataset.press);
    const cells = [...root.querySelectorAll(".hexpipes-board [tabindex='0']")];
    const cell = cells.find((each) => each.dataset.cell === before.dataset.cell) ?? cells[0];
    (same ?? cell ?? root).focus({ preventScroll: true });
  }

  // The fields

  // It is a text area, since an input would join the lines of a pasted board.
  function addField() {
    const tags = ["label", "span", "textarea"];
    const [label, words, field] = tags.map((tag) => document.createElement(tag));
    Object.assign(field, { rows: 1, spellcheck: false, autocomplete: "off", autocapitalize: "off" });
    label.append(words, field);
    form.append(label);
    return field;
  }

  // Does what the browser would have done, for a key that had to wait.
  function edit(inputType, data) {
    let { selectionStart: start, selectionEnd: end } = current;
    const isDeletion = inputType.startsWith("delete");
    if (isDeletion && start === end) {
      if (inputType.endsWith("Backward")) start = Math.max(0, start - 1);
      else end += 1;
    }
    current.setRangeText(isDeletion ? "" : data, start, end, "end");
    reportEdit(data);
  }

  // More than one character at once is a paste, which may be a whole board and fill every field.
  function reportEdit(data) {
    if (!(data?.length > 1)) return reportTyping();
    reportTyping(true, data);
    if (!isAnswered()) awaited = { pasted: data };
  }

  form.addEventListener("beforeinput", (event) => {
    const { inputType, dataTransfer } = event;
    const data = event.data ?? dataTransfer?.getData("text/plain") ?? "";
    inserted = EDITS.test(inputType) ? data : null;
    if (inputType === "insertLineBreak") press({ press: "enter" });
    else if (EDITS.test(inputType) && mustWait()) inTurn(() => edit(inputType, data));
    else return;
    event.preventDefault();
  });
  form.addEventListener("input", () => reportEdit(inserted));

  form.addEventListener("focusin", ({ target }) => {
    if (target === current) return;
    inTurn(() => {
      reportTyping(true);
      reportField(target);
      target.focus({ preventScroll: true });
    });
  });

  // Clicks and keys

  function activate(control) {
    const context = control.closest("[data-seat], [data-move]")?.dataset;
    if (control.ariaDisabled !== "true" || awaited) press({ ...context, ...control.dataset });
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
    const wantsField = pointerType === "mouse" || fields.includes(focused());
    if (!current || !wantsField || !event.target.closest("svg, button")) return;
    event.preventDefault();
    current.focus({ preventScroll: true });
  });

  root.addEventListener("click", (event) => {
    const control = event.target.closest(".hexpipes-board [data-cell], [data-press]");
    if (!control) return;
    const { press: command } = control.dataset;
    const seat = control.closest("[data-seat]")?.dataset.seat;
    const click = { command, cell: control.dataset.cell, seat, time: event.timeStamp };
    const isRepeat = command === lastClick.command && click.cell === lastClick.cell;
    const isUnhurried = click.time - lastClick.time >= DOUBLE_CLICK_MS;
    const isAnswer = control.matches(ANSWERS) && (isUnhurried || !isRepeat);
    if (event.detail > 1 && !isAnswer && !(isRepeat && control.matches(STEPS))) return;
    // A slow second tap would otherwise be the next player's move.
    const isSoon = click.time - lastClick.time < SECOND_TAP_MS;
    if (isRepeat && isSoon && seat !== lastClick.seat) return;
    lastClick = click;
    activate(control);
  });

  root.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (target.closest("a, form, input, summary")) return; // these have keys of their own
    const confirms = key === " " || key === "Enter";
    const step = stepFor(event);
    if (step) {
      event.preventDefault();
      event.stopPropagation();
      return press({ press: step });
    }
    if (event.ctrlKey || event.metaKey || event.altKey || (confirms && event.shiftKey)) return;
    if (key !== "Escape") event.stopPropagation();
    if (fields.includes(target) || (confirms && target.closest("button"))) return;
    if (current && /^\d$/.test(key)) return current.focus({ preventScroll: true });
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

  return { show, press, refresh, unmount, focus: () => current?.focus() };
}
