// What a page's controls need from the browser: forms, questions, files, links to share.

const SECOND_TAP_MS = 900;
const FINGER_PIXELS = 40;
const LARGEST_FILES = 2_000_000;

const byId = (id) => document.getElementById(id);

export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// Each file's name and its bytes in Base64, since Python decides what they mean.
async function contents(files) {
  if (files.reduce((sum, file) => sum + file.size, 0) > LARGEST_FILES) return null;
  const read = (file) =>
    new Promise((done, fail) => {
      const reader = Object.assign(new FileReader(), { onerror: fail });
      reader.onload = () => done([file.name, reader.result.split(",")[1] ?? ""]);
      reader.readAsDataURL(file);
    });
  return Promise.all(files.map(read));
}

function share(address) {
  byId("link").value = new URL(address, location.href).href;
  byId("copy").textContent = navigator.share ? "Send" : "Copy";
  byId("sharing").showModal();
}

// A page on plain HTTP has neither navigator.share nor navigator.clipboard.
function sendOrCopy() {
  if (navigator.share) return navigator.share({ url: byId("link").value }).catch(() => {});
  byId("link").select();
  if (document.execCommand("copy")) byId("copy").textContent = "Copied";
}

const valuesOf = (form) => Object.fromEntries(new FormData(form));

// What is typed into a form stays with its entry in the history, and so outlasts a reload.
export function refillForm(root) {
  const values = history.state?.form;
  for (const input of (values && root.querySelector("form")?.elements) ?? []) {
    if (!(input.name in values)) continue;
    if (input.type === "radio") input.checked = values[input.name] === input.value;
    else if (input.value !== values[input.name]) input.value = values[input.name];
  }
}

// It gives a function to call when another page appears.
export function setUpControls(root, { press, askHowToPlay, openFiles }) {
  let lastTap = { timeStamp: -Infinity };
  let isNewPage = false;

  function stop(event) {
    event.preventDefault();
    event.stopPropagation();
  }

  function onClick(event) {
    const distance = Math.hypot(event.clientX - lastTap.clientX, event.clientY - lastTap.clientY);
    const isSoon = event.timeStamp - lastTap.timeStamp < SECOND_TAP_MS;
    // The second of two taps was meant for the page before.
    if (isNewPage && isSoon && distance < FINGER_PIXELS && event.detail) return stop(event);
    [lastTap, isNewPage] = [event, false];
    const { ask, share: address } = event.target.closest("[data-ask], [data-share]")?.dataset ?? {};
    if (ask && !confirm(ask)) stop(event);
    if (event.target.closest("[data-how]")) {
      askHowToPlay();
      isNewPage = true;
    }
    if (address) {
      share(address);
      isNewPage = true;
    }
  }

  window.addEventListener("click", onClick, true);
  byId("copy").onclick = sendOrCopy;
  root.addEventListener("input", ({ target }) => {
    if (target.form) history.replaceState({ form: valuesOf(target.form) }, "");
  });
  root.addEventListener("submit", (event) => {
    event.preventDefault();
    press({ form: valuesOf(event.target) });
  });
  root.addEventListener("change", async ({ target }) => {
    if (!target.files?.length) return;
    openFiles(await contents([...target.files]));
    target.value = "";
  });
  return () => (isNewPage = true);
}
