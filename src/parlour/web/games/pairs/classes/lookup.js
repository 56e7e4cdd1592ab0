// Finding a class as its teacher, and the screen for when there is none.
import { activePlayer, nameOf } from "../../../app/players.js";
import { Page } from "../../../app/screens/frame.js";
import { SwitchButton, useOwner } from "../../../app/screens/switch.js";
import { BAD_TOKEN, get, NOT_FOUND, statusOf } from "../../../net/client.js";
import { useRead } from "../../../net/read.js";
import { html } from "../../../ui/html.js";
import { t } from "../../../ui/words.js";

const RESULTS_MS = 10000;
const ELSEWHERE = t(
  "You have no such class here. If you made it on another device, tap your " +
    "name there and choose “Use another device”.",
);

/** Read the classes that the active player teaches. */
export function useClasses() {
  const token = activePlayer()?.token;
  const load = async () => (token ? await get("classes", { token }) : null);
  const { data, problem } = useRead(load, [token]);
  return { classes: token ? data?.classes : [], problem };
}

/**
 * Follow a class's results. `call` holds what any request about it needs.
 * @param {string} id
 */
export function useClass(id) {
  const call = { id, token: activePlayer()?.token };
  const load = () => get("classes/{id}", call);
  const found = useRead(load, [call], { every: RESULTS_MS });
  return { ...found, call, data: isRefusal(found.error) ? null : found.data };
}

/** @param {unknown} error */
const isRefusal = (error) =>
  [NOT_FOUND, BAD_TOKEN].includes(Number(statusOf(error)));

/** @param {{id: string, error: unknown, problem: string}} props */
export function NoClass({ id, error, problem }) {
  const owner = useOwner(
    isRefusal(error) &&
      (async ({ token }) =>
        (await get("classes", { token })).classes.some((c) => c.id === id)),
    [],
  );
  let why = isRefusal(error) ? ELSEWHERE : problem;
  if (owner) why = t("This class belongs to {name}.", { name: nameOf(owner) });
  return html`
    <${Page} title=${t("Class")} back="#classes">
      <p role="status">${why || t("Finding the class…")}</p>
      ${owner && html`<${SwitchButton} player=${owner} />`}
    <//>`;
}
