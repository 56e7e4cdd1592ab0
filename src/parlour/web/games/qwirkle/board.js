// The board. It knows no rules and no network: it is told what to draw.
import { classes, html, useLayoutEffect, useRef } from "../../ui/html.js";
import { Icon, IconButton } from "../../ui/icons.js";
import { firstTapOf } from "../../ui/taps.js";
import { t, tn } from "../../ui/words.js";
import { distance, pointOf, useCamera } from "./camera.js";
import { Tile, cellKey, readPlaced, tileName } from "./tile.js";

// The side of a cell before scaling, as in the style sheet.
const CELL_PX = 64;
// However small the cells, a tap this near to a spot counts as on it.
const REACH_PX = 32;
const ZOOM_STEP = 1.5;
/** @type {[number, number, (tile: string) => string][]} */
const SIDES = [
  [0, -1, (tile) => t("right of {tile}", { tile })],
  [0, 1, (tile) => t("left of {tile}", { tile })],
  [-1, 0, (tile) => t("below {tile}", { tile })],
  [1, 0, (tile) => t("above {tile}", { tile })],
];

/**
 * @typedef {object} BoardProps
 * @property {Placed[]} tiles The tiles that are down.
 * @property {{move: string, seat: number}[]} [ringed] The moves to ring.
 * @property {number} [size] The side of a board that has edges, in cells.
 * @property {(Placed & Held)[]} [staged] Tiles that are only proposed.
 * @property {Placed[]} [ghosts] The tiles of a move that was not played.
 * @property {Placed[]} [later] The tiles of a move that could follow.
 * @property {(Placed & {kind: string})[]} [insets] Tiles to draw small, as no
 *   part of any line. The kind is "marked" or "ghost".
 * @property {Cell[]} [pointedAt] What must come into view when it changes.
 * @property {Cell[]} [closeUp] What to show when all would be too small.
 * @property {Cell[]} [targets] The spots to offer.
 * @property {Outline[]} [outlines] Frames to draw round cells.
 * @property {boolean} [tapsAtOnce] Whether a tap counts on cells of any size.
 *   That suits a tap which only picks a cell, and is easily made again.
 * @property {boolean} [tilesTappable] Whether a tile is meant by a tap on it.
 * @property {Cell[]} [frame] More cells to keep in view.
 * @property {Drag} [drag]
 * @property {(cell: Cell, byKey: boolean) => void} [onCell]
 * @property {number} [bag] The number of tiles in the bag.
 * @property {unknown} chips The other labels in the strip above the board.
 * @property {string} [advice] Words to show in place of those.
 * @property {unknown} [children] Anything to lay over the board.
 */

/** Where on the board a cell is drawn. @param {Cell} cell */
const at = ({ row, column }) => ({
  left: `${column * CELL_PX}px`,
  top: `${row * CELL_PX}px`,
});

/** @param {BoardProps} props */
export function Board(props) {
  const { tiles, ringed = [], staged = [], targets = [], frame = [] } = props;
  const { ghosts = [], later = [], insets = [], closeUp = [] } = props;
  const { size, drag } = props;
  const all = [...tiles, ...staged];
  const camera = useCamera(
    [...all, ...ghosts, ...later, ...insets, ...frame],
    staged.length ? [...staged, ...frame] : closeUp,
    targets,
  );
  const { scale, width, height } = camera;
  const world = useRef(/** @type {HTMLElement | null} */ (null));
  const marks = new Map(ringed.flatMap(({ move, seat }) =>
    readPlaced(move).map((placed) => [cellKey(placed), seat])));
  const fresh = tiles.filter((placed) => marks.has(cellKey(placed)));
  const latest = props.pointedAt ?? [...fresh, ...ghosts];
  useKeptInView(camera, latest, staged, targets);
  // A board that opens, or whose room changes, is fitted at once.
  useLayoutEffect(() => {
    for (const glide of world.current?.getAnimations() ?? []) glide.finish();
  }, [width, height]);
  const lying = new Map(all.map((placed) => [cellKey(placed), placed.tile]));

  /**
   * Return what a screen point means, on the board as it is drawn just now:
   * the view may be gliding. A point that is near a spot means that spot.
   * @param {Point} point
   */
  function aimAt(point) {
    if (!world.current || !camera.covers(point)) return null;
    const { x, y } = world.current.getBoundingClientRect();
    const { transform } = getComputedStyle(world.current);
    const drawn = new DOMMatrix(transform).a * CELL_PX;
    const aim = { x: (point.x - x) / drawn, y: (point.y - y) / drawn };
    const under = { row: Math.round(aim.y), column: Math.round(aim.x) };
    const away = (/** @type {Cell} */ cell) =>
      distance(aim, { x: cell.column, y: cell.row }) * drawn;
    const spot = [...targets, ...staged]
      .filter((one) => cellKey(one) === cellKey(under) || away(one) <= REACH_PX)
      .sort((a, b) => away(a) - away(b))[0];
    const isOnTile = props.tilesTappable && lying.has(cellKey(under));
    const isSmall = Math.min(scale, Math.ceil(drawn)) < camera.least;
    return { cell: (!isOnTile && spot) || under, spot, isSmall };
  }
  if (drag) drag.cellAt.current = (point) => aimAt(point)?.cell ?? null;

  const pressed = useRef(/** @type {ReturnType<typeof aimAt>} */ (null));
  /** The spot that each tap closed in on. @type {WeakMap<Event, Cell>} */
  const closedInOn = useRef(new WeakMap()).current;

  /** Count a tap only on cells big enough to aim at. @param {MouseEvent} tap */
  function onTap(tap) {
    const { current: aim } = pressed;
    if (!tap.detail || camera.dragged.current || drag?.moved.current) return;
    const first = firstTapOf(tap);
    if (first) {
      // The view has moved since the first half, which alone was aimed.
      const meant = closedInOn.get(first);
      if (meant) props.onCell?.(meant, false);
    } else if (aim?.isSmall && !props.tapsAtOnce) {
      closedInOn.set(tap, aim.spot);
      camera.closeIn({ x: aim.cell.column, y: aim.cell.row });
    } else if (aim) props.onCell?.(aim.cell, false);
  }

  // A tile that does not lie on the board is drawn aside if its cell is taken.
  const taken = new Set(lying.keys());
  /** @param {Placed} placed @param {string} kind */
  function unplayed(placed, kind) {
    const key = cellKey(placed);
    const over = taken.has(key) ? "over" : "";
    taken.add(key);
    return html`
      <div key="${kind}${key}" class="cell ${kind} ${over}" data-cell=${key}
        style=${at(placed)}><${Tile} tile=${placed.tile} /></div>`;
  }

  /**
   * A pointer's tap goes on to `onTap`, which knows when one counts.
   * @param {Cell} cell @param {string} label @param {unknown} inside
   */
  const spot = (cell, label, inside, kind = "target", more = {}) => html`
    <button key="${kind}${cellKey(cell)}" class="cell ${kind}" style=${at(cell)}
      data-cell=${cellKey(cell)} aria-label=${label} ...${more}
      aria-disabled=${kind === "target" ? "false" : undefined}
      onFocus=${(/** @type {{target: Element}} */ { target }) =>
        target.matches(":focus-visible") && !camera.sees(cell) &&
        camera.release()}
      onClick=${(/** @type {MouseEvent} */ { detail }) =>
        !detail && props.onCell?.(cell, true)}>${inside}</button>`;

  const carried = drag?.carried;
  const hovered = carried?.place === null && aimAt(carried.at)?.cell;
  const isQuiet = carried || props.tapsAtOnce;
  const advice = props.advice || (isQuiet ? "" : spotAdvice(camera, targets));
  const x = width / 2 - camera.x * scale;
  const y = height / 2 - camera.y * scale;
  return html`
    <section class="felt board" aria-label=${t("Board")}>
      <div class="ribbon row">
        ${props.bag !== undefined && html`
          <p class="chip bag">
            <${Icon} name="bag" /><b>${props.bag}</b>
            <span class="unseen">${t("in the bag")}</span>
          </p>`}
        <p class="advice" aria-live="polite">${advice}</p>
        ${!advice && props.chips}
        <${Zoom} camera=${camera} />
      </div>
      <div class="viewport" ...${camera.handlers}
        onPointerDownCapture=${(/** @type {PointerEvent} */ e) =>
          (pressed.current = aimAt(pointOf(e)))} onClick=${onTap}>
        ${scale > 0 && html`
          <div class=${classes({ world: true, glides: camera.glides })}
            ref=${world}
            style=${{
              transform: `translate(${x}px, ${y}px) scale(${scale / CELL_PX})`,
              "--zoom": scale / CELL_PX,
            }}>
            ${size && html`
              <div key="rim" class="rim" style=${{ "--cells": size }} />`}
            ${tiles.map((placed) => {
              const seat = marks.get(cellKey(placed));
              const mark = seat === undefined ? "" : `marked seat-${seat}`;
              return html`
                <div key=${cellKey(placed)} class="cell ${mark}"
                  style=${at(placed)}><${Tile} tile=${placed.tile} /></div>`;
            })}
            ${ghosts.map((placed) => unplayed(placed, "ghost"))}
            ${later.map((placed) => unplayed(placed, "following"))}
            ${insets.map((placed) =>
              unplayed(placed, /* data */ `inset ${placed.kind}`))}
            ${targets.map((cell) => {
              const hot = hovered && cellKey(hovered) === cellKey(cell);
              const inside = hot && html`<i class="hot" />`;
              return spot(cell, whereabouts(cell, lying), inside);
            })}
            ${staged.map((placed) => {
              const tile = tileName(placed.tile);
              return spot(placed, t("Take back {tile}", { tile }),
                html`<${Tile} tile=${placed.tile} />`, "staged", {
                  ...drag?.handle(placed),
                  "data-lifted":
                    (carried && carried.held.id === placed.id) || null,
                });
            })}
            ${props.outlines?.map(outline)}
          </div>`}
      </div>
      <${Spoken} tiles=${tiles} />
      ${props.children}
    </section>`;
}

/** @param {Outline} outline Its cells are in reading order. */
function outline({ cells, kind, label }) {
  const [first, last] = [cells[0], cells[cells.length - 1]];
  const style = {
    ...at(first),
    width: `${(last.column - first.column + 1) * CELL_PX}px`,
    height: `${(last.row - first.row + 1) * CELL_PX}px`,
  };
  const shape = first.row === last.row ? "across" : "down";
  return html`
    <div key="${kind}${cellKey(first)} ${cellKey(last)}" style=${style}
      class="outline ${kind} ${shape}" data-cell=${cellKey(first)}>
      ${label && html`<b>${label}</b>`}
    </div>`;
}

/** @typedef {ReturnType<typeof useCamera>} CameraControl */

/** @param {CameraControl} camera @param {Cell[]} targets */
function spotAdvice(camera, targets) {
  if (!targets.length) return "";
  if (camera.scale < camera.least) return t("Tap near a spot to close in.");
  const hidden = targets.filter((cell) => !camera.sees(cell)).length;
  if (!hidden) return "";
  return tn("{count} more spot out of view.",
    "{count} more spots out of view.", hidden);
}

/** @param {{camera: CameraControl}} props */
function Zoom({ camera }) {
  const needed = camera.cramped && camera.showsAll;
  const step = Math.max(ZOOM_STEP, (camera.least + 1) / camera.scale);
  return html`
    <div class=${classes({ zoom: true, needed })}>
      ${!camera.showsAll && html`
        <${IconButton} name="fit" label=${t("Fit the board")}
          onClick=${camera.fit} />`}
      <${IconButton} name="minus" label=${t("Zoom out")} data-mouse
        onClick=${() => camera.zoom(1 / ZOOM_STEP)} />
      <${IconButton} name="plus" label=${t("Zoom in")} data-more
        onClick=${() => camera.zoom(step)} />
    </div>`;
}

/** @param {Cell} cell @param {Map<string, string>} lying */
function whereabouts({ row, column }, lying) {
  const beside = SIDES.flatMap(([down, across, side]) => {
    const next = { row: row + down, column: column + across };
    const tile = lying.get(cellKey(next));
    return tile ? side(tileName(tile)) : [];
  });
  const place = t("Row {row}, column {column}", { row, column });
  return [place, ...beside].join(", ");
}

/** The board for a screen reader, by rows. @param {{tiles: Placed[]}} _ */
function Spoken({ tiles }) {
  const rows = [...new Set(tiles.map(({ row }) => row))].sort((a, b) => a - b);
  const lines = rows.map((row) => {
    const named = tiles.filter((placed) => placed.row === row).map(
      ({ tile, column }) =>
        t("column {column}, {tile}", { column, tile: tileName(tile) }));
    const line = t("Row {row}: {tiles}", { row, tiles: named.join("; ") });
    return html`<li>${line}</li>`;
  });
  return html`<ul class="unseen">${lines}</ul>`;
}

/** @param {Cell[]} cells */
const keyOf = (cells) => cells.map(cellKey).join(" ");

/**
 * Take the camera back from a player who would miss what is being shown.
 * @param {CameraControl} camera
 * @param {Cell[]} moves The latest moves, or those that a review compares.
 * @param {Cell[]} staged A new list for each change, and for each hint.
 * @param {Cell[]} spots Where the tile that is picked can go.
 */
function useKeptInView(camera, moves, staged, spots) {
  const { lent, overview, sees, release } = camera;
  useLayoutEffect(() => {
    if (lent || !moves.every(sees)) release();
  }, [keyOf(moves)]);
  useLayoutEffect(() => {
    const tooSmall = overview || camera.scale < camera.least;
    if (staged.length && (tooSmall || !staged.every(sees))) release();
  }, [staged]);
  useLayoutEffect(() => {
    // A turn that is begun has few spots left, and they lie together.
    const lost = staged.length ? !spots.every(sees) : !spots.some(sees);
    if (spots.length && lost) release();
  }, [keyOf(spots)]);
}
