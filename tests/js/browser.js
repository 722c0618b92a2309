// Just enough of a browser for the scripts' logic. Import it before them. tests/browser covers the drawing.
import { beforeEach } from "node:test";

function storage() {
  const items = new Map();
  return { getItem: (key) => items.get(key) ?? null, setItem: (key, value) => items.set(key, value) };
}

let events = new EventTarget();
let frames = [];

/** The sockets that have been opened, the requests made, and `answer(url, body)`, which a test replaces. */
export const server = {};

class Socket {
  static OPEN = 1;
  readyState = 1;
  sent = [];

  constructor() {
    server.sockets.push(this);
  }

  send(text) {
    this.sent.push(JSON.parse(text));
  }

  close() {
    this.readyState = 3;
  }

  receive(frame) {
    this.onmessage({ data: JSON.stringify(frame) });
  }
}

Object.assign(globalThis, {
  window: globalThis,
  location: { origin: "http://site.test", protocol: "http:", host: "site.test", pathname: "/matches/m/" },
  document: {
    documentElement: { lang: "en", dataset: {} },
    cookie: "",
    addEventListener() {},
    createElement: () => ({ setAttribute() {} }),
    createTreeWalker() {}, // lit-html calls it as it loads
  },
  django: {
    gettext: (text) => text,
    pgettext: (_context, text) => text,
    ngettext: (one, many, count) => (count === 1 ? one : many),
  },
  WebSocket: Socket,
  addEventListener: (...args) => events.addEventListener(...args),
  dispatchEvent: (event) => events.dispatchEvent(event),
  matchMedia: () => ({ matches: true }), // asks for reduced motion
  requestAnimationFrame: (work) => frames.push(work),
  cancelAnimationFrame() {},
  async fetch(url, { body }) {
    const request = [url.replace("/api/v1", ""), body && JSON.parse(body)];
    server.requests.push(request);
    const answer = await server.answer(...request);
    const status = answer.code ? 409 : 200;
    return answer instanceof Response ? answer : { status, ok: status === 200, json: async () => answer };
  },
});

function reset() {
  [events, frames] = [new EventTarget(), []];
  Object.assign(server, { sockets: [], requests: [], answer: () => Promise.reject(new TypeError("offline")) });
  Object.assign(globalThis, { localStorage: storage(), sessionStorage: storage() });
  document.hidden = false;
}
reset();
beforeEach(reset);

export function paint() {
  for (const work of frames.splice(0)) work();
}

/** Lets every promise that can settle do so. */
export const settle = () => new Promise(setImmediate);

/** Fires an event with these fields, and returns it. */
export function fire(target, type, fields = {}) {
  const event = new Event(type, { cancelable: true });
  for (const [name, value] of Object.entries(fields)) Object.defineProperty(event, name, { value });
  target.dispatchEvent(event);
  return event;
}

let loads = 0;
/** Runs a script afresh, as a new page would. */
export const loadScript = (path) => import(`../../static/js/${path}?${loads++}`);

export const playersNamed = (...names) => names.map((username, seat) => ({ id: seat + 1, seat, username }));
