// The REST API, as the signed-in browser calls it.
const TIMEOUT_MS = 15_000;

export const get = (path) => call(path, {});

export function post(path, body = {}) {
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
  const headers = { "Content-Type": "application/json", "X-CSRFToken": token };
  return call(path, { method: "POST", headers, body: JSON.stringify(body) });
}

async function call(path, options) {
  let response, data;
  try {
    response = await fetch(`/api/v1${path}`, { ...options, signal: AbortSignal.timeout(TIMEOUT_MS) });
    data = await response.json();
  } catch {
    throw new Error("The site did not answer. Nothing is lost: try again in a moment.");
  }
  if (response.status === 401) throw new Error("You are signed out. Reload the page and sign in.");
  if (!response.ok) throw new Error(data.detail);
  return data;
}
