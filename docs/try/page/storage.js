// The device's storage, under Python's shelf. It tells Python what other tabs have changed, and
// keeps hold of whatever it could not write.

const PREFIX = "hexpipes.try/";

// Each text as this tab last read or wrote it.
const known = new Map();
export const unsaved = new Map();

function readAll() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return new Map(keys.map((key) => [key.slice(PREFIX.length), localStorage.getItem(key)]));
  } catch {
    return known;
  }
}

export function changesByOthers() {
  const [now, changes] = [readAll(), {}];
  for (const key of new Set([...now.keys(), ...known.keys()])) {
    if (now.get(key) !== known.get(key)) changes[key] = now.get(key) ?? null;
  }
  for (const [key, text] of Object.entries(changes)) note(key, text);
  return changes;
}

function note(key, text) {
  if (text === null) known.delete(key);
  else known.set(key, text);
}

// A null removes. It gives whether that worked.
function put(key, text) {
  try {
    if (text === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, text);
  } catch {
    return false;
  }
  note(key, text);
  return true;
}

export const works = () => put("probe", "x".repeat(2000)) && put("probe", null);

export function save(writes) {
  for (const [key, text] of Object.entries(writes)) unsaved.set(key, text);
  const sameItem = (one, other) => one.split("/", 2).join() === other.split("/", 2).join();
  const isUnderANewKey = (key) =>
    [...unsaved].some(([other, text]) => text !== null && sameItem(key, other));
  for (const [key, text] of unsaved) {
    // An item that changes its key leaves the old one only once the new one is written.
    if (text === null && isUnderANewKey(key)) continue;
    if (put(key, text)) unsaved.delete(key);
  }
}
