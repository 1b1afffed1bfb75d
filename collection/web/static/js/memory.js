// Small things that a device remembers. Where it refuses to store them, they last as long as the page.

const unstored = new Map();

export function remember(name, value, storage = "sessionStorage") {
  try {
    window[storage].setItem(name, JSON.stringify(value));
    unstored.delete(name);
  } catch {
    unstored.set(name, value);
  }
}

export function recall(name, storage = "sessionStorage") {
  try {
    return unstored.has(name) ? unstored.get(name) : JSON.parse(window[storage].getItem(name));
  } catch {
    return null;
  }
}
