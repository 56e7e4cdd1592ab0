// The one client of the server. Paths are relative, so any public path works.
import { storedHere } from "../store/stored.js";
import { t } from "../ui/words.js";
import { signal } from "../vendor/signals.js";
import { fetchApi, HAS_SERVER } from "./host.js";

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
// Each try may ask for a proxy's password again, or count as a wrong guess.
const SIGN_IN_RETRY_MS = 10000;
// After this many tries the person is told, and can try again themselves.
const MOST_TRIES = 3;
// Later than this, the same request again is meant as a new one.
const SAME_REQUEST_MS = 120000;
const ID_BYTES = 16;
const NOT_IN_A_FILE_NAME = /[\\/:*?"<>|\p{Cc}]/gu;
// A name may have 255 bytes, and a character takes up to four.
const LONGEST_FILE_STEM = 55;
// A proxy's password takes the Authorization header.
const TOKEN_HEADER = /* data */ "Parlour-Token";
const VERSION_HEADER = /* data */ "Parlour-Page";
const PASSWORD_STATUSES = [401, 407];
const TOO_SLOW = 408;
const TOO_LARGE = 413;
const BUSY = 429;
const SERVER_FAULT = 500;
export const UNREACHABLE = 0;
export const BAD_TOKEN = 401;
export const NOT_FOUND = 404;
export const STALE = 409;
/** The code of an error that signing in to a proxy may end. */
export const SIGN_IN = "sign_in";

/** The version of the page that the server last said it has. */
export const servedVersion = signal(/** @type {string | null} */ (null));
/** Why the last call did not reach the server, or null if it did. */
export const trouble = signal(/** @type {ApiError | null} */ (null));
const writes = new Set();

/** Whether a change is on its way, whose answer a reload would lose. */
export const isWriting = () => writes.size > 0;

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
    this.at = Date.now();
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

const unreachable = () =>
  new ApiError(
    UNREACHABLE,
    HAS_SERVER
      ? t("The server cannot be reached.")
      : t("Parlour is starting again on this device."),
  );

/** Explain an answer that a proxy gave by itself. @param {Response} answer */
function proxyError({ status, ok, type }) {
  if (status === TOO_SLOW || status >= SERVER_FAULT) return unreachable();
  if (status === TOO_LARGE) {
    const text = t(
      "That is too large for the proxy in front of this server. Its owner " +
        "can raise the limit.",
    );
    return new ApiError(status, text);
  }
  const isLogin =
    ok || type === "opaqueredirect" || PASSWORD_STATUSES.includes(status);
  const text = isLogin
    ? t("This site wants you to sign in before it lets you reach Parlour.")
    : t("The proxy in front of this server refused, with error {status}.", {
        status,
      });
  return new ApiError(UNREACHABLE, text, isLogin ? SIGN_IN : "proxy");
}

/** Return an answer's body, or else an error. @param {Response} answer */
async function bodyOf(answer) {
  const version = answer.headers.get(VERSION_HEADER);
  if (version) servedVersion.value = version;
  const isJson = answer.headers.get("content-type")?.includes("json");
  if (answer.ok && (version || isJson)) return answer.blob();
  /** @type {Partial<Schemas["Error"]>} */
  const { error, code } = isJson ? await answer.json() : {};
  const isPassword = PASSWORD_STATUSES.includes(answer.status) && !version;
  if (!error || !code || isPassword) return proxyError(answer);
  // This comes as a 403, so that the browser keeps a proxy's password.
  const status = code === "bad_token" ? BAD_TOKEN : answer.status;
  return new ApiError(status, error, code);
}

/**
 * Return the body of an answer. A field that the path lacks joins the query.
 * @param {string} method @param {string} path
 * @param {{token?: string | null, body?: unknown}} [call]
 */
export async function send(method, path, { token, body, ...fields } = {}) {
  const last = trouble.peek();
  if (last?.code === SIGN_IN && Date.now() - last.at < SIGN_IN_RETRY_MS) {
    throw last;
  }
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
  if (method === "POST") writes.add(stop);
  const got = await fetchApi(`${query}` ? `${address}?${query}` : address, {
    method,
    headers: { [TOKEN_HEADER]: token ?? "" },
    body: content,
    redirect: "manual",
    signal: stop.signal,
  })
    .then(bodyOf)
    .catch(unreachable);
  clearTimeout(timer);
  writes.delete(stop);
  const isCutOff = got instanceof ApiError && got.status === UNREACHABLE;
  trouble.value = isCutOff ? got : null;
  if (got instanceof Blob) return got;
  if (got.status === BAD_TOKEN) dispatchEvent(new Event("tokenrefused"));
  throw got;
}

/** Return the JSON in what `send` gave. @param {Blob} body */
export const parsed = async (body) => JSON.parse((await body.text()) || "null");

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

/**
 * Return the id under which the outbox is to send what `postOnce` may have
 * tried already, so that it still counts once.
 * @param {string} path @param {object} call
 */
export function takeOverId(path, call) {
  const request = JSON.stringify([path, call]);
  const tried = unanswered.value.find((u) => u.request === request);
  unanswered.update((all) => all.filter((u) => u.request !== request));
  const isRecent = tried && Date.now() - tried.at < SAME_REQUEST_MS;
  return isRecent ? tried.id : newId();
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
  saveFile(name, await send("GET", path, call));
}

/** Hand a file to the browser. @param {string} name @param {Blob} content */
export function saveFile(name, content) {
  const href = URL.createObjectURL(content);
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
