// The one client of the server. Paths are relative, so any public path works.
import { storedHere } from "../store/stored.js";
import { t } from "../ui/words.js";

const TIMEOUT_MS = 6000;
// These wait for the engine or an erasure, or carry a file, a deck or cards.
const SLOW = [
  /\b(hint|try|give-up|advice|analyse|reviews|forget|delete)$/,
  /\b(file|pictures|cards)$|^(lists|decks)/,
];
const SLOW_TIMEOUT_MS = 60000;
// The server waits for a body that comes at this pace, so the page does too.
const SLOWEST_BYTES_A_MS = 4;
const RETRY_MS = 1000;
// After this many tries the person is told, and can try again themselves.
const MOST_TRIES = 3;
// Later than this, the same request again is meant as a new one.
const SAME_REQUEST_MS = 120000;
const ID_BYTES = 16;
const NOT_IN_A_FILE_NAME = /[\\/:*?"<>|\p{Cc}]/gu;
// A name may have 255 bytes, and a character takes up to four.
const LONGEST_FILE_STEM = 55;
const TOO_SLOW = 408;
const BUSY = 429;
const SERVER_FAULT = 500;
export const UNREACHABLE = 0;
export const BAD_TOKEN = 401;
export const NOT_FOUND = 404;
export const STALE = 409;

/** The requests that got no answer, with the ids that they were sent under. */
const unanswered = storedHere(
  "unanswered",
  /** @type {{request: string, id: string, at: number}[]} */ ([]),
);

/** A refusal by the server, or no answer from it. */
class ApiError extends Error {
  /** @param {number} status @param {string} message */
  constructor(status, message, code = "") {
    super(message);
    this.status = status;
    this.code = code;
  }
}

/** The HTTP status in something thrown, if any. @param {unknown} error */
export const statusOf = (error) =>
  error instanceof ApiError ? error.status : null;

/** The server's name for a refusal. @param {unknown} error */
export const codeOf = (error) => (error instanceof ApiError ? error.code : "");

/** Whether asking again later may do. @param {unknown} error */
export function mayPass(error) {
  const status = statusOf(error);
  if (status === null) return false;
  return (
    [UNREACHABLE, TOO_SLOW, BUSY].includes(status) || status >= SERVER_FAULT
  );
}

/**
 * Return the body of an answer. A field that the path lacks joins the query.
 * @param {string} method @param {string} path
 * @param {{token?: string | null, body?: unknown}} [call]
 */
async function send(method, path, { token, body, ...fields } = {}) {
  const query = new URLSearchParams();
  let address = `api/${path}`;
  for (const [name, value] of Object.entries(fields)) {
    if (path.includes(`{${name}}`)) {
      address = address.replace(`{${name}}`, encodeURIComponent(`${value}`));
    } else if (value !== undefined) query.set(name, `${value}`);
  }
  const stop = new AbortController();
  const isSlow = SLOW.some((kind) => kind.test(path));
  const patience = isSlow ? SLOW_TIMEOUT_MS : TIMEOUT_MS;
  const content = body instanceof Blob ? body : JSON.stringify(body);
  const sendingMs = new Blob([content ?? ""]).size / SLOWEST_BYTES_A_MS;
  const timer = setTimeout(() => stop.abort(), patience + sendingMs);
  let response;
  let refusal;
  try {
    response = await fetch(`${query}` ? `${address}?${query}` : address, {
      method,
      headers: token ? { Authorization: `Bearer ${token}` } : {},
      body: content,
      signal: stop.signal,
    });
    if (response.ok) return await response.blob();
    refusal = await response.json();
  } catch {
    throw new ApiError(UNREACHABLE, t("The server cannot be reached."));
  } finally {
    clearTimeout(timer);
  }
  if (response.status === BAD_TOKEN) dispatchEvent(new Event("tokenrefused"));
  const message = refusal?.error ?? t("The server refused.");
  throw new ApiError(response.status, message, refusal?.code);
}

/** @param {Blob} body */
const parsed = async (body) => JSON.parse((await body.text()) || "null");

/** @type {Client<"get">} */
export const get = (path, call) => send("GET", path, call).then(parsed);

/** @type {Client<"post">} */
export const post = (path, call) =>
  send("POST", path, { body: {}, ...call }).then(parsed);

/**
 * Post a change that is harmless to repeat, a few times if need be.
 * @type {Client<"post">}
 */
export function postAgain(path, call) {
  let tries = 0;
  return retrying(
    () => post(path, call),
    (error) => statusOf(error) === UNREACHABLE && ++tries < MOST_TRIES,
  );
}

/**
 * Post a change that counts once, however often it has to be sent. It keeps
 * its `request_id` until it is answered, even over a reload.
 * @type {Client<"post", "request_id">}
 */
export async function postOnce(path, call) {
  const request = JSON.stringify([path, call]);
  const at = Date.now();
  const recent = unanswered.value.filter((u) => at - u.at < SAME_REQUEST_MS);
  const id = recent.find((u) => u.request === request)?.id ?? newId();
  /** @param {typeof recent} all */
  const others = (all) => all.filter((u) => u.request !== request);
  unanswered.set([...others(recent), { request, id, at }]);
  const { body } = /** @type {{body: object}} */ (call);
  // A file is the whole body, so its id goes in the query.
  const once =
    body instanceof Blob
      ? { request_id: id }
      : { body: { ...body, request_id: id } };
  try {
    const sent = /** @type {never} */ ({ ...call, ...once });
    const answer = await postAgain(path, sent);
    unanswered.update(others);
    return answer;
  } catch (error) {
    if (!mayPass(error)) unanswered.update(others);
    throw error;
  }
}

/** Remove the unanswered requests that hold a token. @param {string} token */
export const dropUnanswered = (token) =>
  unanswered.update((all) => all.filter((u) => !u.request.includes(token)));

/** Return a name that any system can store. @param {string} name */
function fileName(name) {
  const dot = name.lastIndexOf(".");
  const stem = name.slice(0, dot).replace(NOT_IN_A_FILE_NAME, " ");
  const short = [...stem].slice(0, LONGEST_FILE_STEM).join("");
  const bare = short.replace(/^[. ]+|[. ]+$/g, "");
  return `${bare || /* data */ "parlour"}${name.slice(dot)}`;
}

/**
 * Save a file that needs a token, and so cannot be a plain link.
 * @template {Route<"get">} Path
 * @param {string} name @param {Path} path @param {Call<"get", Path>} call
 */
export async function download(name, path, call) {
  const href = URL.createObjectURL(await send("GET", path, call));
  const link = { href, download: fileName(name) };
  Object.assign(document.createElement("a"), link).click();
  setTimeout(() => URL.revokeObjectURL(href), SLOW_TIMEOUT_MS);
}

/**
 * Make a call again, after a pause, for as long as it fails in a way that may
 * pass and `goesOn` agrees. `goesOn` is asked after each such failure.
 * @template T
 * @param {() => Promise<T>} call @param {(error: unknown) => unknown} goesOn
 * @returns {Promise<T>}
 */
export async function retrying(call, goesOn) {
  for (;;) {
    try {
      return await call();
    } catch (error) {
      if (!mayPass(error) || !goesOn(error)) throw error;
    }
    await new Promise((resume) => setTimeout(resume, RETRY_MS));
  }
}

/** Return null for a refusal with this status. @param {number} status */
export const nullIf = (status) => (/** @type {unknown} */ error) => {
  if (statusOf(error) !== status) throw error;
  return null;
};

/** A random and secret id. Plain http has no `randomUUID`. */
export const newId = () =>
  [...crypto.getRandomValues(new Uint8Array(ID_BYTES))]
    .map((byte) => byte.toString(16).padStart(2, "0"))
    .join("");
