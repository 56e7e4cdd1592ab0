// Whose mistakes a review steps through.
import { html, useState } from "../../ui/html.js";

/** Return the groups of seats on offer, by name. @param {Review} review */
function groupsOf({ report: { players }, bots }) {
  const all = players.map((_, seat) => seat);
  const people = all.filter((seat) => !bots[seat]);
  const several = [{ name: "Everyone", seats: all }];
  if (people.length > 1 && people.length < all.length) {
    several.push({ name: "The people", seats: people });
  }
  const each = players.map(({ name }, seat) => ({ name, seats: [seat] }));
  return { groups: [...several, ...each], usual: people.length ? people : all };
}

/**
 * Return the seats that are followed, and a way to change them. At first a
 * computer's mistakes are left out.
 * @param {Review} review
 * @returns {[number[], (seats: number[]) => void]}
 */
export function useFollowed(review) {
  const [seats, setSeats] = useState(
    () => history.state?.followed ?? groupsOf(review).usual,
  );
  /** @param {number[]} followed */
  function follow(followed) {
    history.replaceState({ ...history.state, followed }, "");
    setSeats(followed);
  }
  return [seats, follow];
}

/**
 * @param {{review: Review, seats: number[],
 *   onChange(seats: number[]): void}} props
 */
export function Following({ review, seats, onChange }) {
  if (review.report.players.length < 2) return null;
  /** @param {{target: HTMLSelectElement}} event */
  const choose = ({ target }) => onChange(target.value.split(",").map(Number));
  return html`
    <label class="following-seats spread">
      Mistakes of
      <select value=${String(seats)} onChange=${choose}>
        ${groupsOf(review).groups.map(
          (group) => html`
          <option value=${String(group.seats)}>${group.name}</option>`,
        )}
      </select>
    </label>`;
}
