// The second host of the library's screens. Python draws every page, and this carries requests to
// it and its answers back. The address after # says which page is open.

import { download, refillForm, setUpControls } from "./controls.js";
import { mountScreen } from "./screen.js";
import * as storage from "./storage.js";

const FAILED = "Python could not start. Check the connection and reload, or try a newer browser.";

const byId = (id) => document.getElementById(id);
const addressNow = () => location.hash || "#/";
const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });

// The requests that Python has yet to answer, the oldest first.
const asked = [];
// The page on the screen: its address, its mounted screen, and what Python has heard from it.
let shown = null;
let isStorageRefused = !storage.works();

function ask(address, report) {
  asked.push({ address, report });
  if (asked.length === 1) askNext();
  document.body.classList.add("busy");
}

// One at a time, so that each request has what other tabs have changed by then.
function askNext() {
  const { address, report } = asked[0];
  const dark = matchMedia("(prefers-color-scheme: dark)").matches;
  const touch = !matchMedia("(hover: hover)").matches;
  const bookmark = (address === addressNow() && history.state?.bookmark) || {};
  const changes = storage.changesByOthers();
  const sent = { ...report, dark, touch };
  worker.postMessage(JSON.stringify({ address, bookmark, changes, report: sent }));
}

function takeReply(reply) {
  const { address, report } = asked[0];
  storage.save(reply.writes);
  if (Object.keys(reply.writes).length) isStorageRefused = storage.unsaved.size > 0;
  byId("unsaved").hidden = !isStorageRefused;
  for (const [name, text] of reply.downloads ?? []) download(name, text);
  asked.shift();
  // Whatever else was pressed on a page that is now left, such as Start again, must not happen.
  if (reply.go && shown.address === address) shown.isLeft = true;
  if (reply.go) asked.splice(0, Infinity, ...asked.filter((each) => each.address !== address));
  if (asked.length) askNext();
  else document.body.classList.remove("busy");
  if (reply.go && address === addressNow()) go(reply.go, address);
  else if (reply.frame) show(address, report, reply);
  else if (reply.how) showHowToPlay(reply.how);
}

// It lies over the page, which stays as it is.
function showHowToPlay(html) {
  byId("lesson").innerHTML = html;
  byId("how").showModal();
  byId("how").scrollTop = 0;
}

// A form that has done its work is not somewhere to go back to.
function go(target, from) {
  if (/^#\/(table|result)\?/.test(from) && !target.includes("season")) location.hash = target;
  else location.replace(target);
}

function show(address, report, { title, parent, frame, code, bookmark }) {
  const isArrival = report.arrive && address === addressNow();
  if (isArrival) mount(address);
  if (shown?.address !== address) return;
  if (report.view) shown.heard[report.view] = report.number;
  if (!isArrival && title !== byId("title").textContent) startAtTheTop(); // a game has ended
  document.title = byId("title").textContent = title;
  byId("back").href = parent ?? "#/";
  byId("keyboard").hidden = !frame.fields.length;
  byId("python").hidden = !code;
  byId("code").textContent = code ?? "";
  if (bookmark) rememberInTab(address, "bookmark", bookmark);
  const typing = (isArrival && frame.fields.length && history.state?.typing) || [];
  shown.screen.show({ ...frame, heard: shown.heard });
  refillForm(byId("screen"));
  for (const report of [typing].flat()) shown.screen.press(report);
  if (isArrival) rememberInTab(address, "typing", null);
}

function mount(address) {
  const isFirst = !shown;
  shown?.screen.unmount();
  const root = document.createElement("div");
  byId("screen").replaceChildren(root);
  const screen = mountScreen(root, {
    whileSilent: "Working…",
    send: (report) => shown.isLeft || ask(address, report),
    onTyping: (typing) => (shown.unheardTyping = typing),
    onAnswering: () => {},
  });
  shown = { address, screen, heard: {} };
  showChrome();
  useKeyboard(matchMedia("(hover: hover)").matches);
  startAtTheTop();
  if (!isFirst) return byId("title").focus({ preventScroll: true });
  byId("starting").hidden = byId("progress").hidden = true;
  keepForOffline();
}

function startAtTheTop() {
  onNewPage();
  scrollTo(0, 0);
}

function showChrome() {
  const page = addressNow().match(/^#\/?(\w*)/)[1];
  document.body.dataset.page = page || "home";
  byId("welcome").hidden = Boolean(page);
  byId("back").hidden = !page;
  byId("python").open = false;
}

// The history's entry outlasts a reload. It holds the page's bookmark, and any unheard typing.
function rememberInTab(address, name, value) {
  const isSame = JSON.stringify(history.state?.[name] ?? null) === JSON.stringify(value);
  if (address !== addressNow() || isSame) return;
  history.replaceState({ ...history.state, [name]: value }, "");
}

function arrive() {
  byId("how").close();
  ask(addressNow(), { arrive: true });
  if (!shown) showChrome();
}

function useKeyboard(isOn) {
  document.body.classList.toggle("typing", isOn);
  byId("keyboard").ariaPressed = String(isOn);
}

async function keepForOffline() {
  // There is none on plain HTTP, nor in some private windows.
  const registration = await navigator.serviceWorker?.register("offline.js").catch(() => null);
  if (!registration) return;
  await navigator.serviceWorker.ready;
  byId("offline").textContent = "It now works offline too.";
}

function fail() {
  if (shown) return location.reload(); // all that Python has answered is in storage
  Object.assign(byId("starting"), { textContent: FAILED, role: "alert" });
  byId("progress").hidden = true;
}

const onNewPage = setUpControls(byId("screen"), {
  press: (report) => shown.screen.press(report),
  askHowToPlay: () => ask(addressNow(), { how: true }),
  openFiles(files) {
    if (addressNow() !== "#/open") history.pushState(null, "", "#/open");
    arrive();
    ask("#/open", { files });
  },
});
worker.onerror = fail;
worker.onmessage = ({ data }) => {
  if (data.reply) takeReply(JSON.parse(data.reply));
  else if (data.failure) fail();
  else byId("progress").value = 0.8 * data.progress; // the rest is Python's own start
};
byId("keyboard").onclick = () => {
  useKeyboard(!document.body.classList.contains("typing"));
  shown.screen.focus();
};
byId("rescue").onclick = () =>
  ask("", { press: "download everything", keys: [...storage.unsaved.keys()] });
byId("unsaved").hidden = !isStorageRefused;
addEventListener("hashchange", arrive);
for (const type of ["storage", "pageshow", "focus"])
  addEventListener(type, () => shown?.screen.refresh());
addEventListener("beforeunload", (event) => {
  if (shown?.unheardTyping) rememberInTab(shown.address, "typing", shown.unheardTyping);
  const isBehind = asked.some(
    ({ report }) => !(report.arrive || report.refresh || report.how || "text" in report),
  );
  if (storage.unsaved.size || isBehind) event.preventDefault();
});
arrive();
