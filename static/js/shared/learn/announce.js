// Tells a screen reader the tutorial's latest words, once.
let lastSaid = "";

export function announce(text) {
  if (text === lastSaid) return;
  lastSaid = text;
  document.getElementById("announcer").replaceChildren(Object.assign(document.createElement("p"), { textContent: text }));
}
