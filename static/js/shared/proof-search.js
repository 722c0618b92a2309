// The search behind a proof of work. It has its own SHA-256, since browsers offer none over plain
// HTTP, and theirs is slow for many small messages.

const SLICE_MS = 16;
const PRIMES = Array.from({ length: 310 }, (_, index) => index + 2).filter((n, _, all) =>
  all.every((divisor) => divisor === n || n % divisor),
);
/** @param {number} root */
const fractionOf = (root) => (root % 1) * 2 ** 32;
const START = Int32Array.from(PRIMES.slice(0, 8), (prime) => fractionOf(Math.sqrt(prime)));
const ROUNDS = Int32Array.from(PRIMES, (prime) => fractionOf(Math.cbrt(prime)));
const words = new Int32Array(64);

/** @param {number} word @param {number} by */
const turn = (word, by) => (word >>> by) | (word << (32 - by));

/** Of up to 55 ASCII characters. Its first 64 bits are enough. @param {string} text @param {number[]} start */
function hashStartsWith(text, start) {
  words.fill(0, 0, 16);
  for (let i = 0; i < text.length; i++) words[i >> 2] |= text.charCodeAt(i) << (24 - 8 * (i & 3));
  words[text.length >> 2] |= 0x80 << (24 - 8 * (text.length & 3));
  words[15] = 8 * text.length;
  for (let i = 16; i < 64; i++) {
    const x = words[i - 15];
    const y = words[i - 2];
    const mixed = (turn(x, 7) ^ turn(x, 18) ^ (x >>> 3)) + (turn(y, 17) ^ turn(y, 19) ^ (y >>> 10));
    words[i] = words[i - 16] + words[i - 7] + mixed;
  }
  let { 0: a, 1: b, 2: c, 3: d, 4: e, 5: f, 6: g, 7: h } = START;
  for (let i = 0; i < 64; i++) {
    const one = (h + (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + ((e & f) ^ (~e & g)) + ROUNDS[i] + words[i]) | 0;
    const two = ((turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c))) | 0;
    h = g;
    g = f;
    f = e;
    e = (d + one) | 0;
    d = c;
    c = b;
    b = a;
    a = (one + two) | 0;
  }
  return ((a + START[0]) | 0) === start[0] && ((b + START[1]) | 0) === start[1];
}

/** Works in slices, so that typing stays smooth. @param {{ salt: string, below: number, hash: string }} task */
export async function findNumber({ salt, below, hash }) {
  const start = [0, 8].map((at) => Number.parseInt(hash.slice(at, at + 8), 16) | 0);
  let restedAt = performance.now();
  for (let number = 0; number < below; number++) {
    if (hashStartsWith(salt + number, start)) return number;
    if (number % 256 === 0 && performance.now() - restedAt > SLICE_MS) {
      await new Promise((resolve) => setTimeout(resolve));
      restedAt = performance.now();
    }
  }
  return null;
}
