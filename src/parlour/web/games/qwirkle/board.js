// The board. It knows no rules and no network: it is told what to draw.
import { classes, html, useEffect } from "../../ui/html.js";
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
 * @property {Placed[]} [staged] Tiles that are only proposed.
 * @property {Placed[]} [ghosts] The tiles of a move that was not played.
 * @property {Cell[]} [closeUp] What to show when all would be too small.
 * @property {Cell[]} [targets] The spots to offer.
 * @property {Cell[]} [frame] More cells to keep in view.
 * @property {Point | null} [hover] Where on the screen a tile is held.
 * @property {(cell: Cell, byKey: boolean) => void} [onCell]
 * @property {{current: ((at: Point) => Cell | null) | null}} [finder]
 *   Receives the function that gives the cell which a screen point means.
 * @property {unknown} [children] Anything to lay over the board.
 */

/** @param {BoardProps} props */
export function Board(props) {
  const { tiles, marks, staged = [], targets = [], frame = [] } = props;
  const { ghosts = [], closeUp = [] } = props;
  const all = [...tiles, ...staged];
  const camera = useCamera(
    [...all, ...ghosts, ...frame],
    staged.length ? [...staged, ...frame] : closeUp,
  );
  const { scale } = camera;
  const lying = new Map(all.map((placed) => [cellKey(placed), placed.tile]));

  /** @param {Point} point @returns {Cell | null} */
  function find(point) {
    const at = camera.locate(point);
    if (!at) return null;
    const under = { row: Math.round(at.y), column: Math.round(at.x) };
    const spots = [...targets, ...staged];
    if (spots.some((spot) => cellKey(spot) === cellKey(under))) return under;
    const away = (/** @type {Cell} */ cell) =>
      distance(at, { x: cell.column, y: cell.row }) * scale;
    const near = spots.filter((spot) => away(spot) <= REACH_PX);
    return near.sort((a, b) => away(a) - away(b))[0] ?? under;
  }
  if (props.finder) props.finder.current = find;

  /** @param {MouseEvent} event */
  function onClick(event) {
    const cell = !camera.dragged.current && find(pointOf(event));
    if (cell) props.onCell?.(cell, false);
  }

  // A new move is never left off the screen.
  useEffect(() => {
    const fresh = tiles.filter((placed) => marks?.has(cellKey(placed)));
    if (!fresh.every(camera.sees)) camera.fit();
  }, [tiles.length]);

  /** @param {Cell} cell */
  const at = ({ row, column }) => ({
    left: `${column * CELL_PX}px`,
    top: `${row * CELL_PX}px`,
  });

  /** @param {Cell} cell @param {string} kind @param {string} label */
  const spot = (
    cell,
    kind,
    label,
    inside = /** @type {unknown} */ (null),
  ) => html`
    <button key="${kind}${cellKey(cell)}" class="cell ${kind}" style=${at(cell)}
      data-cell=${cellKey(cell)} aria-label=${label}
      onFocus=${() => camera.sees(cell) || camera.fit()}
      onClick=${(/** @type {MouseEvent} */ event) => {
        // Measuring would miss a spot that is still gliding into place.
        event.stopPropagation();
        const byKey = !event.detail;
        if (byKey || !camera.dragged.current) props.onCell?.(cell, byKey);
      }}>${inside}</button>`;

  const hovered = props.hover && find(props.hover);
  const x = camera.width / 2 - camera.x * scale;
  const y = camera.height / 2 - camera.y * scale;
  return html`
    <section class="felt board" aria-label="Board">
      <div class="viewport" ...${camera.handlers} onClick=${onClick}>
        ${scale > 0 && html`
          <div class=${classes({ world: true, glides: camera.fitted })}
            style=${{
              transform: `translate(${x}px, ${y}px) scale(${scale / CELL_PX})`,
              "--zoom": scale / CELL_PX,
            }}>
            ${tiles.map((placed) => {
              const seat = marks?.get(cellKey(placed));
              const mark = seat === undefined ? "" : `marked seat-${seat}`;
              return html`
                <div key=${cellKey(placed)} class="cell ${mark}"
                  style=${at(placed)}><${Tile} tile=${placed.tile} /></div>`;
            })}
            ${ghosts.map((placed) => {
              const over = lying.has(cellKey(placed));
              return html`
                <div key="ghost${cellKey(placed)}"
                  class="cell ghost ${over ? "over" : ""}"
                  data-cell=${cellKey(placed)} style=${at(placed)}>
                  <${Tile} tile=${placed.tile} />
                </div>`;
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
              ),
            )}
          </div>`}
      </div>
      <${Spoken} tiles=${tiles} />
      <div class=${classes({ zoom: true, needed: camera.cramped })}>
        ${!camera.fitted && html`
          <${IconButton} name="fit" label="Fit the board"
            onClick=${camera.fit} />`}
        <${IconButton} name="minus" label="Zoom out" data-mouse
          onClick=${() => camera.zoom(1 / ZOOM_STEP)} />
        <${IconButton} name="plus" label="Zoom in" data-more
          onClick=${() => camera.zoom(ZOOM_STEP)} />
      </div>
      ${props.children}
    </section>`;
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
