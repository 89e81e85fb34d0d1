// The journal's JSON, read as strictly as Python reads it.

const TABLES = JSON.parse(document.getElementById("tables").textContent);

class Wrong extends Error {}
/** Not a fault in the record, but more than this page can judge. */
class Beyond extends Error {}

function need(condition, problem) {
  if (!condition) throw new Wrong(problem);
}

/** For what no sound journal can lack. */
function present(value) {
  if (value === undefined) throw new RangeError("Something is missing.");
  return value;
}

// Reading a field that is not there throws. Otherwise two missing fields would pass for equal.
const STRICT = new Proxy(Object.create(null), { get: () => present() });
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
const optional = (object, key, otherwise = null) => (Object.hasOwn(object, key) ? object[key] : otherwise);
const kindOf = (value) => (Array.isArray(value) ? "list" : Number.isInteger(value) ? "int" : typeof value);
const whole = (value) => present(Number.isInteger(value) ? value : undefined);
const sum = (numbers) => exact(numbers.reduce((total, number) => total + whole(number), 0));
const keyOf = (aggregate) => aggregate.slice(aggregate.indexOf(":") + 1 || aggregate.length);

function exact(number) {
  if (Math.abs(number) > Number.MAX_SAFE_INTEGER) throw new Beyond("it has a number too large for a browser to work with exactly");
  return number;
}

function madeStrict(value) {
  if (typeof value === "number") return exact(value);
  if (typeof value !== "object" || value === null) return value;
  Object.values(value).forEach(madeStrict);
  return Array.isArray(value) ? value : Object.setPrototypeOf(value, STRICT);
}

/** A number with a point or an exponent becomes text, so that 1.0 never passes for a whole number. */
function parse(text) {
  const quoted = (token, fraction) => (fraction ? `"${fraction}"` : token);
  const mayHaveOne = /[:,[]\s*-?\d+[.eE]/.test(text);
  return madeStrict(JSON.parse(mayHaveOne ? text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|(-?\d+[.eE][\d.eE+-]+)/g, quoted) : text));
}

function same(one, other) {
  if (one === other) return true;
  if (!one || !other || typeof one !== "object" || kindOf(one) !== kindOf(other)) return false;
  const keys = Object.keys(one);
  return keys.length === Object.keys(other).length && keys.every((key) => Object.hasOwn(other, key) && same(one[key], other[key]));
}

const sameSet = (one, other) => one.size === other.size && [...one].every((each) => other.has(each));

function fields(value, shape) {
  const keys = Object.keys(shape);
  const fits = (key) => Object.hasOwn(value, key) && kindOf(value[key]) === shape[key];
  need(Object.keys(value).length === keys.length && keys.every(fits), "it does not have the right fields");
  return keys.map((key) => value[key]);
}

/** What paths such as "card|argument.card" lead to, with lists spread out and nulls left out. */
function valuesAt(value, paths) {
  if (paths.includes("|")) return paths.split("|").flatMap((path) => valuesAt(value, path));
  if (Array.isArray(value)) return value.flatMap((item) => valuesAt(item, paths));
  if (value === null) return [];
  if (!paths) return [value];
  const [name, ...rest] = paths.split(".");
  return valuesAt(optional(present(isObject(value) ? value : undefined), name), rest.join("."));
}

/** Takes one copy out of a list that must have it. */
function remove(list, item) {
  present(list[list.indexOf(item)]);
  list.splice(list.indexOf(item), 1);
}

class Counter extends Map {
  get(key) {
    return super.get(key) ?? 0;
  }
  add(key, more) {
    this.set(key, exact(this.get(key) + more));
  }
}

/** What a map has under that key, which starts as `first`. */
function held(map, key, first) {
  if (!map.has(key)) map.set(key, first);
  return map.get(key);
}
