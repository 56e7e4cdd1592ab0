// Tables at which this device holds every seat, each for a team. A team's seat
// has a token and no player, so it is in nobody's record or rating.
import { newId, post, postAgain } from "../net/client.js";
import { ownValue } from "./players.js";

const MOST_KEPT = 50;

/**
 * `request` is the id under which the team asks for its seat, so that asking
 * again after a reload gets the same seat.
 * @typedef {{name: string, request: string, token?: string}} Team
 * `from` is the address of the screen that began the game.
 * @typedef {{code: string, from: string, teams: Team[]}} TeamTable
 */

/** The active player's tables of teams, the latest first. */
export const teamTables = () =>
  ownValue("team-tables", /** @type {TeamTable[]} */ ([]));

/** @param {string} code */
export const teamTableAt = (code) =>
  teamTables().value.find((table) => table.code === code);

/** The address that shows a table of teams. @param {string} code */
export const teamsAddress = (code) => `#teams/${code}`;

/** @param {TeamTable} table */
export function keepTeamTable(table, kept = teamTables()) {
  const isOther = (/** @type {TeamTable} */ { code }) => code !== table.code;
  kept.update((all) => [table, ...all.filter(isOther)].slice(0, MOST_KEPT));
}

/** @param {string} name @returns {Team} */
export const newTeam = (name) => ({ name, request: newId() });

/** Seat the teams in their order, which starts the game. */
export async function seatTeams(/** @type {TeamTable} */ table) {
  // Another player may be active by the time that the seats are taken.
  const kept = teamTables();
  const teams = [];
  for (const team of table.teams) {
    const body = { name: team.name, request_id: team.request };
    const call = { code: table.code, body };
    const { token } = await post("tables/{code}/seats", call);
    teams.push({ ...team, token });
  }
  keepTeamTable({ ...table, teams }, kept);
}

/**
 * End a game early, by having all but the leader resign.
 * @param {TeamTable} table @param {number[]} scores
 */
export async function endEarly({ code, teams }, scores) {
  const seats = [...teams.keys()].sort((a, b) => scores[a] - scores[b]);
  for (const seat of seats.slice(0, -1)) {
    await postAgain("tables/{code}/resign", { code, token: teams[seat].token });
  }
}
