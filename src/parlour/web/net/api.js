// Calls to the server. Paths are relative, so any public path works.

const TIMEOUT_MS = 8000;
// These may have to wait for the engine's first compile, or carry a file.
const SLOW = /\/(hint|try)$|^reviews$/;
const SLOW_TIMEOUT_MS = 60000;
const MOVE_ATTEMPTS = 3;
const RETRY_MS = 700;
export const UNREACHABLE = 0;
export const BAD_TOKEN = 401;
export const NOT_FOUND = 404;
export const STALE = 409;

export class ApiError extends Error {
  /** @param {number} status @param {string} message */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** @param {unknown} error */
export const statusOf = (error) =>
  error instanceof ApiError ? error.status : UNREACHABLE;

/**
 * GET a path under api/tables, or POST if there is a body.
 * @param {string} path @param {string | null} [token] @param {object} [body]
 */
export const call = (path, token, body) =>
  request(`tables${path}`, token, body);

/**
 * The same for any path under api/. A file is sent as it is.
 * @param {string} path @param {string | null} [token] @param {object} [body]
 * @returns {Promise<any>}
 */
export async function request(path, token, body) {
  const stop = new AbortController();
  const patience = SLOW.test(path) ? SLOW_TIMEOUT_MS : TIMEOUT_MS;
  const timer = setTimeout(() => stop.abort(), patience);
  let response, answer;
  try {
    response = await fetch(`api/${path}`, {
      method: body ? "POST" : "GET",
      headers: token ? { Authorization: `Bearer ${token}` } : {},
      body: body instanceof Blob ? body : body && JSON.stringify(body),
      signal: stop.signal,
    });
    answer = JSON.parse((await response.text()) || "null");
  } catch {
    throw new ApiError(UNREACHABLE, "The server cannot be reached.");
  } finally {
    clearTimeout(timer);
  }
  if (response.ok) return answer;
  throw new ApiError(response.status, answer?.error ?? "The server refused.");
}

/**
 * Send a move until it is answered. Every copy carries the same id, so it
 * counts once.
 * @param {State} state @param {string} token @param {string} move
 * @returns {Promise<State>}
 */
export async function sendMove({ code, version }, token, move) {
  // randomUUID is missing on plain http.
  const request_id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  for (let attempt = 1; ; attempt++) {
    try {
      return await call(`/${code}/moves`, token, { move, version, request_id });
    } catch (error) {
      const answered = statusOf(error) !== UNREACHABLE;
      if (answered || attempt === MOVE_ATTEMPTS) throw error;
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
  }
}
