// Calls to the server. Paths are relative, so any public path works.
import { ApiError, codeOf, statusOf } from "./client.js";

const TIMEOUT_MS = 8000;
// These wait for the engine to think, or carry a file.
const SLOW =
  /\b(hint|try|give-up|advice|analyse|file|pictures|reviews)$|^lists/;
const SLOW_TIMEOUT_MS = 60000;
const MOVE_ATTEMPTS = 3;
const RETRY_MS = 700;
const NO_SERVER = "The server cannot be reached.";
export const UNREACHABLE = 0;
export const BAD_TOKEN = 401;
export const NOT_FOUND = 404;
export const STALE = 409;

export { codeOf, statusOf };

/**
 * Call a route of a table: GET, or POST if there is a body.
 * @template {TableRoute} Route
 * @param {string} code @param {Route} route @param {string | null} [token]
 * @param {RequestBody<TablePath<Route>>} [body]
 * @returns {Promise<Answer<TablePath<Route>>>}
 */
export const call = (code, route, token, body) =>
  request(`tables/${code}/${route}`, token, /** @type {object} */ (body));

/**
 * GET any path under api/, or POST if there is a body. A file is sent as it is.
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
    throw new ApiError(UNREACHABLE, NO_SERVER);
  } finally {
    clearTimeout(timer);
  }
  if (response.ok) return answer;
  const message = answer?.error ?? "The server refused.";
  throw new ApiError(response.status, message, answer?.code);
}

/**
 * Save a file that needs a token, and so cannot be a plain link.
 * @param {string} path @param {string | undefined} token @param {string} name
 */
export async function download(path, token, name) {
  const headers = { Authorization: `Bearer ${token}` };
  const response = await fetch(`api/${path}`, { headers }).catch(() => {
    throw new ApiError(UNREACHABLE, NO_SERVER);
  });
  if (!response.ok) {
    throw new ApiError(response.status, (await response.json()).error);
  }
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), SLOW_TIMEOUT_MS);
}

/**
 * @param {object} setup Its fields depend on the game.
 * @returns {Promise<Answer<"/api/tables">>}
 */
export const openTable = (setup) => request("tables", null, setup);

/**
 * Fetch a table as one seat sees it; if `brief`, with only its latest moves.
 * @param {string} code @param {string | null} token @param {boolean} brief
 * @returns {Promise<State>}
 */
export const getState = (code, token, brief) =>
  request(`tables/${code}${brief ? "?brief=true" : ""}`, token);

/**
 * Send a move until it is answered. Every copy carries the same id, so it
 * counts once. The answer is brief.
 * @param {State} state @param {string} token @param {string} move
 * @returns {Promise<State>}
 */
export async function sendMove({ code, version }, token, move) {
  const request_id = newRequestId();
  /** @type {RequestBody<TablePath<"moves">>} */
  const body = { move, version, request_id };
  for (let attempt = 1; ; attempt++) {
    try {
      return await request(`tables/${code}/moves?brief=true`, token, body);
    } catch (error) {
      const answered = statusOf(error) !== UNREACHABLE;
      if (answered || attempt === MOVE_ATTEMPTS) throw error;
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
  }
}

/** Whether a code is that of a score sheet. @param {string} code */
export const isSheet = (code) =>
  request(`sheets/${code}`).then(Boolean, (error) => {
    if (statusOf(error) !== NOT_FOUND) throw error;
    return false;
  });

/** A name for a change, so that it counts once however often it is sent. */
export const newRequestId = () =>
  // randomUUID is missing on plain http.
  crypto.getRandomValues(new Uint32Array(4)).join("-");
