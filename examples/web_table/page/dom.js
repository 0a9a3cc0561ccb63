// Text goes in as text. Only the server's pictures, which escape theirs, go in as markup.

export const byId = (id) => document.getElementById(id);

export function make(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export const picture = (svg) => make("div", { innerHTML: svg }).firstChild;

export function say(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

// Replacing a node between a press and its release would swallow the click, so a part is drawn
// again only when its own data changes.
const drawn = {};
export function draw(id, data, build) {
  const key = JSON.stringify(data);
  if (drawn[id] === key) return;
  drawn[id] = key;
  byId(id).textContent = "";
  byId(id).append(...build());
}

export function listed(names) {
  return names.length > 1
    ? `${names.slice(0, -1).join(", ")} and ${names[names.length - 1]}`
    : names[0];
}

// Lays a ring, and perhaps a tile, over a cell of a board's picture.
export function mark(board, name, kind, tilePicture) {
  const cell = board.querySelector(`[data-cell="${name}"]`);
  const overlay = cell.cloneNode(false);
  for (const attribute of ["data-cell", "role", "tabindex", "aria-label"])
    overlay.removeAttribute(attribute);
  overlay.setAttribute("class", "loose-tile");
  if (tilePicture) {
    const tile = overlay.appendChild(picture(tilePicture));
    tile.removeAttribute("style");
    tile.setAttribute("x", -tile.getAttribute("width") / 2);
    tile.setAttribute("y", -tile.getAttribute("height") / 2);
  }
  const ring = overlay.appendChild(cell.querySelector("polygon").cloneNode());
  ring.setAttribute("class", `ring ${kind}`);
  cell.parentNode.append(overlay);
}
