// Choices that belong to this device. Storage may be forbidden, and then they last for the page.
const chosen = {};

export function preference(name, fallback = false) {
  try {
    return chosen[name] ?? JSON.parse(localStorage.getItem(name)) ?? fallback;
  } catch {
    return fallback;
  }
}

export function prefer(name, value) {
  chosen[name] = value;
  try {
    localStorage.setItem(name, JSON.stringify(value));
  } catch {
    // see above
  }
}
