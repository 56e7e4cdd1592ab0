// The board. It knows no rules and no network: it is told what to draw.
import { classes, counted, html, useLayoutEffect, useRef } from "../../ui/html.js";
import { IconButton } from "../../ui/icons.js";
import { distance, pointOf, useCamera } from "./camera.js";
import { Tile, cellKey, tileName } from "./tile.js";

// The side of a cell before scaling, as in the style sheet.
const CELL_PX = 64;
// However small the cells, a tap this near to a spot counts as on it.
const REACH_PX = 32;
const ZOOM_STEP = 1.5;
/** @type {[number, number, string][]} */
const SIDES = [
  [0, -1, "right of"],
  [0, 1, "left of"],
  [-1, 0, "below"],
  [1, 0, "above"],
];

/**
 * @typedef {object} BoardProps
 * @property {Placed[]} tiles The tiles that are down.
 * @property {Map<string, number>} [marks] The seat to ring a cell for.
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
 * @property {ReturnType<typeof import("./drag.js").useDrag>} [drag]
 * @property {(cell: Cell, byKey: boolean) => void} [onCell]
 * @property {{current: ((at: Point) => Cell | null) | null}} [finder]
 *   Receives the function that gives the cell which a screen point means.
 * @property {unknown} bag The first label in the strip above the board.
 * @property {unknown} chips The other labels.
 * @property {string} [advice] Words to show in place of those.
 * @property {unknown} [children] Anything to lay over the board.
 */

/** @param {BoardProps} props */
export function Board(props) {
  const { tiles, marks, staged = [], targets = [], frame = [] } = props;
  const { ghosts = [], later = [], insets = [], closeUp = [] } = props;
  const { size, drag } = props;
  const all = [...tiles, ...staged];
  const camera = useCamera(
    [...all, ...ghosts, ...later, ...insets, ...frame],
    staged.length ? [...staged, ...frame] : closeUp,
    targets,
  );
  const { scale } = camera;
  const world = useRef(/** @type {HTMLElement | null} */ (null));
  const fresh = tiles.filter((placed) => marks?.has(cellKey(placed)));
  useKeptInView(camera, props.pointedAt ?? [...fresh, ...ghosts], staged, targets);
  const lying = new Map(all.map((placed) => [cellKey(placed), placed.tile]));

  /** @param {Point} point @returns {Cell | null} */
  function find(point) {
    const at = camera.locate(point);
    if (!at) return null;
    const under = { row: Math.round(at.y), column: Math.round(at.x) };
    const spots = [...targets, ...staged];
    if (spots.some((spot) => cellKey(spot) === cellKey(under))) return under;
    if (props.tilesTappable && lying.has(cellKey(under))) return under;
    const away = (/** @type {Cell} */ cell) =>
      distance(at, { x: cell.column, y: cell.row }) * scale;
    const near = spots.filter((spot) => away(spot) <= REACH_PX);
    return near.sort((a, b) => away(a) - away(b))[0] ?? under;
  }
  if (props.finder) props.finder.current = find;

  /** Count a tap only on cells big enough to aim at. @param {Cell?} cell */
  function onTap(cell) {
    if (!cell || !world.current) return;
    if (camera.dragged.current || drag?.moved.current) return;
    if (props.tapsAtOnce) return props.onCell?.(cell, false);
    if (scale < camera.least) {
      return camera.closeIn({ x: cell.column, y: cell.row });
    }
    // The view may still be on its way in.
    const drawn = new DOMMatrix(getComputedStyle(world.current).transform).a;
    if (Math.ceil(drawn * CELL_PX) >= camera.least) props.onCell?.(cell, false);
  }

  /** @param {Cell} cell */
  const at = ({ row, column }) => ({
    left: `${column * CELL_PX}px`,
    top: `${row * CELL_PX}px`,
  });

  /**
   * Draw a tile that does not lie on the board, aside if its cell is taken.
   * @param {Placed} placed @param {string} kind @param {Cell[]} below
   */
  function unplayed(placed, kind, below) {
    const key = cellKey(placed);
    const over = below.some((other) => cellKey(other) === key);
    return html`
      <div key="${kind}${key}" class="cell ${kind} ${over ? "over" : ""}"
        data-cell=${key} style=${at(placed)}>
        <${Tile} tile=${placed.tile} />
      </div>`;
  }

  /** @param {Cell} cell @param {string} kind @param {string} label */
  const spot = (
    cell,
    kind,
    label,
    inside = /** @type {unknown} */ (null),
    more = {},
  ) => html`
    <button key="${kind}${cellKey(cell)}" class="cell ${kind}" style=${at(cell)}
      data-cell=${cellKey(cell)} aria-label=${label}
      ...${more}
      onFocus=${(/** @type {FocusEvent} */ { currentTarget }) => {
        const byKey = /** @type {Element} */ (currentTarget).matches(
          ":focus-visible",
        );
        if (byKey && !camera.sees(cell)) camera.release();
      }}
      onClick=${(/** @type {MouseEvent} */ event) => {
        // Measuring would miss a spot that is still gliding into place.
        event.stopPropagation();
        if (event.detail) onTap(cell);
        else props.onCell?.(cell, true);
      }}>${inside}</button>`;

  const carried = drag?.carried;
  const hovered = carried?.place === null && find(carried.at);
  const isQuiet = carried || props.tapsAtOnce;
  const advice = props.advice || (isQuiet ? "" : spotAdvice(camera, targets));
  const x = camera.width / 2 - camera.x * scale;
  const y = camera.height / 2 - camera.y * scale;
  return html`
    <section class="felt board" aria-label="Board">
      <div class="ribbon">
        ${props.bag}
        <p class="advice" aria-live="polite">${advice}</p>
        ${!advice && props.chips}
        <${Zoom} camera=${camera} />
      </div>
      <div class="viewport" ...${camera.handlers}
        onClick=${(/** @type {MouseEvent} */ e) => onTap(find(pointOf(e)))}>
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
              const seat = marks?.get(cellKey(placed));
              const mark = seat === undefined ? "" : `marked seat-${seat}`;
              return html`
                <div key=${cellKey(placed)} class="cell ${mark}"
                  style=${at(placed)}><${Tile} tile=${placed.tile} /></div>`;
            })}
            ${ghosts.map((placed) => unplayed(placed, "ghost", all))}
            ${later.map((placed) =>
              unplayed(placed, "following", [...all, ...ghosts]),
            )}
            ${insets.map((placed) => {
              const below = [...all, ...ghosts, ...later];
              return unplayed(placed, `inset ${placed.kind}`, below);
            })}
            ${targets.map((cell) => {
              const hot = hovered && cellKey(hovered) === cellKey(cell);
              const inside = hot && html`<i class="hot" />`;
              return spot(cell, "target", whereabouts(cell, lying), inside);
            })}
            ${staged.map((placed) =>
              spot(
                placed,
                "staged",
                `Take back ${tileName(placed.tile)}`,
                html`<${Tile} tile=${placed.tile} />`,
                {
                  ...drag?.handle(placed),
                  "data-lifted":
                    (carried && carried.held.id === placed.id) || null,
                },
              ),
            )}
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
    left: `${first.column * CELL_PX}px`,
    top: `${first.row * CELL_PX}px`,
    width: `${(last.column - first.column + 1) * CELL_PX}px`,
    height: `${(last.row - first.row + 1) * CELL_PX}px`,
  };
  const shape = first.row === last.row ? "across" : "down";
  return html`
    <div key="${kind}${cellKey(first)}${shape}" style=${style}
      class="outline ${kind} ${shape}" data-cell=${cellKey(first)}>
      ${label && html`<b>${label}</b>`}
    </div>`;
}

/** @typedef {ReturnType<typeof useCamera>} CameraControl */

/** @param {CameraControl} camera @param {Cell[]} targets */
function spotAdvice(camera, targets) {
  if (!targets.length) return "";
  if (camera.scale < camera.least) return "Tap near a spot to close in.";
  const hidden = targets.filter((cell) => !camera.sees(cell)).length;
  return hidden ? `${counted(hidden, "more spot")} out of view.` : "";
}

/** @param {{camera: CameraControl}} props */
function Zoom({ camera }) {
  const needed = camera.cramped && camera.showsAll;
  const step = Math.max(ZOOM_STEP, (camera.least + 1) / camera.scale);
  return html`
    <div class=${classes({ zoom: true, needed })}>
      ${!camera.showsAll && html`
        <${IconButton} name="fit" label="Fit the board"
          onClick=${camera.fit} />`}
      <${IconButton} name="minus" label="Zoom out" data-mouse
        onClick=${() => camera.zoom(1 / ZOOM_STEP)} />
      <${IconButton} name="plus" label="Zoom in" data-more
        onClick=${() => camera.zoom(step)} />
    </div>`;
}

/** @param {Cell} cell @param {Map<string, string>} lying */
function whereabouts({ row, column }, lying) {
  const beside = SIDES.flatMap(([down, across, side]) => {
    const tile = lying.get(
      cellKey({ row: row + down, column: column + across }),
    );
    return tile ? [`${side} ${tileName(tile)}`] : [];
  });
  return [`Row ${row}, column ${column}`, ...beside].join(", ");
}

/**
 * The board for a screen reader, row by row.
 * @param {{tiles: Placed[]}} props
 */
function Spoken({ tiles }) {
  const rows = [...new Set(tiles.map(({ row }) => row))].sort((a, b) => a - b);
  const read = (/** @type {number} */ row) =>
    tiles
      .filter((placed) => placed.row === row)
      .map(({ tile, column }) => `column ${column}, ${tileName(tile)}`)
      .join("; ");
  return html`
    <ul class="unseen">
      ${rows.map((row) => html`<li>Row ${row}: ${read(row)}</li>`)}
    </ul>`;
}

/** @param {Cell[]} cells */
const keyOf = (cells) => cells.map(cellKey).join(" ");

/**
 * Take the camera back from a player who would miss what is being shown.
 * @param {ReturnType<typeof import("./camera.js").useCamera>} camera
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
