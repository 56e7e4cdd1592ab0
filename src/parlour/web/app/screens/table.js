// One table: whose places this device has at it, and which screen it shows.

import { TABLES } from "../../games/tables.js";
import { get, NOT_FOUND, statusOf } from "../../net/client.js";
import { HAS_SERVER } from "../../net/host.js";
import { useRead } from "../../net/read.js";
import { useTable } from "../../net/table.js";
import { fromHere } from "../../ui/address.js";
import { html, useEffect, useLayoutEffect, useState } from "../../ui/html.js";
import { t } from "../../ui/words.js";
import { useAttention } from "../attention.js";
import { readCode, showCode } from "../codes.js";
import { activePlayer, devicePlayers, lostPlayers } from "../players.js";
import {
  companyAt,
  findPlaces,
  keepLink,
  linksOf,
  NOBODY,
  placeOf,
  seatToken,
} from "../seats.js";
import { teamsAddress, teamTableAt } from "../teams.js";
import { Loading, Message } from "./frame.js";
import { addressOfCode, JoinForm } from "./join.js";
import { Playing } from "./playing.js";
import { SeatLink } from "./seat-link.js";
import { Waiting } from "./waiting.js";

const PRESENCE = { every: 5000 };
const MOVED = HAS_SERVER
  ? t(
      "It has a new link, or the host handed it to a bot. The host can give " +
        "it back, under Menu and Seats.",
    )
  : t("It was handed to a bot.");

/**
 * What a table's screens are given. `viewer` is the place that the table is
 * followed from. `others` are this device's players who have a seat, but are
 * not playing here. `isSure` is false while the places are being asked anew.
 * @typedef {ReturnType<typeof useTable> & {state: State, places: Place[],
 *   viewer: Place | undefined, choose(token: string): void, isSure: boolean,
 *   others: Awaited<ReturnType<typeof findOthers>>}} AtTable
 */

/** @param {{typed: string, rest?: string}} props `rest` is a seat's token. */
export function Table({ typed, rest = "" }) {
  const code = readCode(typed);
  const loose = linksOf(NOBODY).value.filter((link) => link.code === code);
  // A link that another tab opens later is for that tab to ask about.
  const [asked, setAsked] = useState(/** @type {string[] | null} */ (null));
  useLayoutEffect(() => {
    if (!code) return fromHere().replace("#");
    if (teamTableAt(code)) return fromHere().replace(teamsAddress(code));
    if (/^\w+$/.test(rest)) keepLink(NOBODY, code, rest);
    // A seat's link is a secret: keep it out of sight and out of history.
    if (rest) fromHere().rewrite(`#${code}`);
    setAsked([rest, ...loose.map(({ token }) => token)]);
  }, []);
  if (!asked) return null;
  const link = loose.find(({ token }) => asked.includes(token));
  return link
    ? html`<${SeatLink} key=${link.token} code=${code} token=${link.token} />`
    : html`<${Seated} code=${code} />`;
}

/** @param {{code: string}} props */
function Seated({ code }) {
  const [seating, setSeating] = useState("");
  const company = companyAt(code).map((player) => seatToken(code, player));
  // The host can move anyone, so this is asked whenever the seats change.
  const found = useRead(() => findPlaces(code), [company, seating]);
  if (statusOf(found.error) === NOT_FOUND) {
    return html`<${Missing} code=${code} />`;
  }
  if (!found.latest) return html`<${Loading} problem=${found.problem} />`;
  const places = found.latest.filter(({ token }) => company.includes(token));
  return html`
    <${Followed} code=${code} places=${places} isSure=${found.data !== null}
      onSeating=${setSeating} />`;
}

/** The seats of this device's players outside the company. */
async function findOthers(/** @type {State} */ { code, players }) {
  const names = players.map(({ name, bot }) => (bot ? null : name));
  // Each costs a request, so only those with the name of a seat are asked for.
  const likely = devicePlayers().filter(
    (player) =>
      !companyAt(code).includes(player) &&
      names.some((name) => name?.startsWith(player.name)),
  );
  const places = await Promise.all(likely.map((p) => placeOf(code, p)));
  return likely.flatMap((player, n) => {
    const seat = names.indexOf(places[n]?.name ?? "");
    return seat < 0 ? [] : { player, seat };
  });
}

/**
 * @param {{code: string, places: Place[], isSure: boolean,
 *   onSeating(seating: string): void}} props
 */
function Followed({ code, places, isSure, onSeating }) {
  const [chosen, choose] = useState("");
  const [refusal, setRefusal] = useState(
    /** @type {{status: number, place?: Place} | null} */ (null),
  );
  const viewer =
    places.find(({ token }) => token === chosen) ??
    places.find(({ name }) => name) ??
    places.at(0);
  const table = useTable(code, viewer, {
    hold: (state) => TABLES[state.game].hold(state),
    onArrived: useAttention(code, places),
    onRefused(status) {
      setRefusal({ status, place: viewer });
      onSeating(`${seating} ${viewer?.token}`);
    },
  });
  const { state } = table;
  const seating = state && JSON.stringify([state.players, state.notices]);
  useLayoutEffect(() => {
    if (seating) onSeating(seating);
  }, [seating]);
  const others = useRead(state && (() => findOthers(state)), [
    seating,
    companyAt(code),
  ]).data;
  // The socket speaks for one seat; the others here are present too.
  const quiet = places.filter((place) => place !== viewer);
  const sayPresent = (/** @type {Place} */ { token }) =>
    get("tables/{code}/pulse", { code, token });
  useRead(() => Promise.all(quiet.map(sayPresent)), quiet, PRESENCE);

  const ousted = !places.length && refusal?.place;
  const isLost = ousted && lostPlayers().some((p) => p.token === ousted.token);
  useEffect(() => {
    // The seat may be where it was, and its player's link be what is void.
    if (isLost) fromHere().replace("#players");
  }, [isLost]);

  if (refusal?.status === NOT_FOUND) return html`<${Missing} code=${code} />`;
  if (!state) return html`<${Loading} problem=${table.trouble} />`;
  if (state.ending === "closed") {
    return html`
      <${Message} title=${t("This table was closed")}
        text=${t("Its host closed it before the game began.")} />`;
  }
  const isWaiting = state.status === "waiting";
  if (ousted && ousted.player === activePlayer()?.token) {
    return html`
      <${Ousted} isWaiting=${isWaiting} onClose=${() => setRefusal(null)} />`;
  }
  return html`
    <${isWaiting ? Waiting : Playing} ...${table} places=${places}
      viewer=${viewer} choose=${choose} others=${others ?? []}
      isSure=${isSure && others !== null} />`;
}

/** @param {{isWaiting: boolean, onClose(): void}} props */
function Ousted({ isWaiting, onClose }) {
  const title = isWaiting ? t("Your seat was freed") : t("Your seat has moved");
  const text = isWaiting
    ? t("You no longer have a seat at this table.")
    : MOVED;
  return html`
    <${Message} title=${title} text=${text}>
      <button onClick=${onClose}>
        ${isWaiting ? t("Back to the table") : t("Watch the game")}
      </button>
    <//>`;
}

/** @param {{code: string}} props */
function Missing({ code }) {
  const { data: address, problem } = useRead(() => addressOfCode(code), []);
  useEffect(() => {
    if (address) fromHere().replace(address);
  }, [address]);
  if (address !== "") return html`<${Loading} problem=${problem} />`;
  const text = HAS_SERVER
    ? t("No table has the code {code}. It is mistyped, or was removed.", {
        code,
      })
    : t("That game is not on this device.");
  return html`
    <${Message} title=${t("No such table")} text=${text}>
      <${JoinForm} initial=${showCode(code)} />
    <//>`;
}
