// Makes an element look like a newer copy of itself, without replacing what has not changed:
// focus, typed text, open dialogs and loaded pictures all stay.

const alike = (old, fresh) => old.nodeName === fresh.nodeName && key(old) === key(fresh);
const key = (node) => node.getAttribute?.("id") ?? "";

export function morphChildren(parent, model) {
  let cursor = parent.firstChild;
  for (const fresh of [...model.childNodes]) {
    let match = cursor;
    while (match && !alike(match, fresh)) match = key(fresh) || key(match) ? match.nextSibling : null;
    if (!match) {
      parent.insertBefore(fresh, cursor);
      continue;
    }
    while (cursor !== match) cursor = drop(cursor);
    cursor = match.nextSibling;
    morph(match, fresh);
  }
  while (cursor) cursor = drop(cursor);
}

function drop(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}

function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.hasAttribute("data-keep") && fresh.hasAttribute("data-keep")) return;
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && name !== "open") setAttribute(old, name, null);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) setAttribute(old, name, value);
  }
  morphChildren(old, fresh);
}

function setAttribute(element, name, value) {
  if (value === null) element.removeAttribute(name);
  else element.setAttribute(name, value);
  // Once a user has touched a field, it no longer follows its attributes.
  if (name === "checked" || name === "selected") element[name] = value !== null;
  if (name === "value" && element.matches("input:not([type=radio], [type=checkbox])")) {
    element.value = value ?? "";
  }
}
