// SHA-256 (FIPS 180-4) and HMAC (RFC 2104). A browser withholds its own from a page that came over plain HTTP.

const PRIMES = Array.from({ length: 310 }, (_, at) => at + 2).filter((number, _, all) => all.every((each) => each >= number || number % each));
const fractionBits = (root) => Math.floor((root % 1) * 2 ** 32);
const FIRST_STATE = Int32Array.from(PRIMES.slice(0, 8), (prime) => fractionBits(Math.sqrt(prime)));
const ROUND_CONSTANTS = Int32Array.from(PRIMES, (prime) => fractionBits(Math.cbrt(prime)));
const BLOCK = 64;
const schedule = new Int32Array(64);
const turned = (word, by) => (word >>> by) | (word << (32 - by));

function sha256(bytes) {
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / BLOCK) * BLOCK);
  const view = new DataView(padded.buffer);
  padded.set(bytes);
  padded[bytes.length] = 0x80;
  view.setUint32(padded.length - 8, Math.floor(bytes.length / 2 ** 29));
  view.setUint32(padded.length - 4, bytes.length * 8);
  const state = FIRST_STATE.slice();
  for (let start = 0; start < padded.length; start += BLOCK) {
    let a = state[0], b = state[1], c = state[2], d = state[3], e = state[4], f = state[5], g = state[6], h = state[7];
    for (let round = 0; round < 64; round++) {
      if (round < 16) schedule[round] = view.getInt32(start + 4 * round);
      else {
        const early = schedule[round - 15];
        const late = schedule[round - 2];
        const mixed = (turned(early, 7) ^ turned(early, 18) ^ (early >>> 3)) + (turned(late, 17) ^ turned(late, 19) ^ (late >>> 10));
        schedule[round] = schedule[round - 16] + schedule[round - 7] + mixed;
      }
      const first = (h + (turned(e, 6) ^ turned(e, 11) ^ turned(e, 25)) + ((e & f) ^ (~e & g)) + ROUND_CONSTANTS[round] + schedule[round]) | 0;
      const second = (turned(a, 2) ^ turned(a, 13) ^ turned(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      (h = g), (g = f), (f = e), (e = (d + first) | 0);
      (d = c), (c = b), (b = a), (a = (first + second) | 0);
    }
    [a, b, c, d, e, f, g, h].forEach((word, at) => (state[at] += word));
  }
  state.forEach((word, at) => view.setInt32(4 * at, word));
  return padded.subarray(0, 32);
}

function hmac(key, message) {
  const block = new Uint8Array(BLOCK);
  block.set(key.length > BLOCK ? sha256(key) : key);
  const keyed = (pad, bytes) => sha256(Uint8Array.of(...block.map((byte) => byte ^ pad), ...bytes));
  return keyed(0x5c, keyed(0x36, message));
}

const ENCODER = new TextEncoder();
const HEX = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, "0"));
// The encoder would quietly replace half of a surrogate pair, and two texts would then share a hash.
const utf8 = (text) => ENCODER.encode(present(/\p{Surrogate}/u.test(text) ? undefined : text));
const toHex = (bytes) => Array.from(bytes, (byte) => HEX[byte]).join("");
const fromHex = (hex) => Uint8Array.from(hex.match(/..?/gs), (pair) => parseInt(present(pair.match(/^[0-9a-f]{2}$/i)?.[0]), 16));
const byteLength = (text) => (/^[ -~]*$/.test(text) ? text.length : utf8(text).length);

function chainHash(previous, rows) {
  const parts = [previous, ...rows.flat()].map(String);
  return toHex(sha256(utf8(parts.map((part) => `${byteLength(part)}:${part},`).join(""))));
}

function digest(salt, value) {
  need([...salt].length === 32, "a salt is of the wrong length");
  return toHex(sha256(utf8(`${salt}:${value}`)));
}

const stirred = (seed, stir) => toHex(hmac(fromHex(seed), utf8(`stir:${stir}`)));

/** Checks that the seed gives these results from `counter` on, and returns the counter after them. */
function follow(seed, counter, cut, choices, results) {
  const count = BigInt(choices.length);
  for (const result of results) {
    let value = 2n ** 256n;
    while (value >= (2n ** 256n / count) * count) value = BigInt(`0x${toHex(hmac(fromHex(seed), utf8(`${counter++}:${cut}`)))}`);
    need(choices.at(Number(value % count)) === result, "a draw or a roll does not follow from its seed");
  }
  return counter;
}
