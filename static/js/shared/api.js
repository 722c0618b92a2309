// The REST API, as the signed-in browser calls it.
import { gettext } from "./i18n.js";

const TIMEOUT_MS = 15_000;

/** @template T @param {string} path @returns {Promise<T>} */
export const get = (path) => call(path, {});
/** @template T @param {string} path @param {object} [body] @returns {Promise<T>} */
export const post = (path, body) => send("POST", path, body);

/** @param {unknown} failure */
export const messageOf = (failure) => (failure instanceof Error ? failure.message : String(failure));

/**
 * With `keepalive`, the request outlives the page.
 * @template T @param {string} method @param {string} path @param {object} body @returns {Promise<T>}
 */
export function send(method, path, body = {}, { keepalive = false } = {}) {
  if (method === "GET") return get(path);
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
  const headers = { "Content-Type": "application/json", "X-CSRFToken": token };
  return call(path, { method, headers, body: JSON.stringify(body), keepalive });
}

/** @param {string} path @param {RequestInit} options */
async function call(path, options) {
  let response, data;
  try {
    response = await fetch(`/api/v1${path}`, { ...options, signal: AbortSignal.timeout(TIMEOUT_MS) });
    data = await response.json();
  } catch {
    throw new Error(gettext("The site did not answer. Nothing is lost: try again in a moment."));
  }
  if (response.status === 401) throw new Error(gettext("You are signed out. Reload the page and sign in."));
  if (!response.ok) throw new Error(data.detail);
  return data;
}
