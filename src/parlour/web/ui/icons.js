// Small line drawings for buttons.
import { html } from "./html.js";

const PATHS = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  close: "M6 6l12 12M18 6L6 18",
  menu: "M4 7h16M4 12h16M4 17h16",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  undo: "M8 4L4 9l4 5M4 9h10a5.5 5.5 0 010 11h-3",
  redo: "M16 4l4 5-4 5M20 9H10a5.5 5.5 0 000 11h3",
  erase: "M9 5h12v14H9l-6-7zM12 9l6 6M18 9l-6 6",
  list: "M4 7h2M4 12h2M4 17h2M10 7h10M10 12h10M10 17h10",
  swap: "M16 3l4 4-4 4M20 7H6M8 21l-4-4 4-4M4 17h14",
  hint: "M10 21h4M9 17c0-3-3-4-3-8a6 6 0 0112 0c0 4-3 5-3 8z",
  bag: "M9 7L8 3h8l-1 4M9 7h6c3 3 5 6 5 9s-2 5-8 5-8-2-8-5 2-6 5-9z",
  bot:
    "M7 8h10a3 3 0 013 3v6a3 3 0 01-3 3H7a3 3 0 01-3-3v-6a3 3 0 013-3zM12" +
    " 8V4M9 13v2M15 13v2",
  cup:
    "M7 4h10v6a5 5 0 01-10 0zM7 6H3c0 4 2 5 4 5M17 6h4c0 4-2 5-4 5M12 " +
    "15v5M8 20h8",
  camera: "M3 8h4l2-3h6l2 3h4v11H3zM9 13a3 3 0 106 0 3 3 0 00-6 0",
  message: "M4 5h16v11h-9l-4 4v-4H4z",
  moon: "M20 14A8.5 8.5 0 1110 4a7 7 0 0010 10z",
};

/** @param {{name: keyof typeof PATHS}} props */
export const Icon = ({ name }) => html`
  <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
    <path d=${PATHS[name]} />
  </svg>`;

/** @param {{name: keyof typeof PATHS, label: string}} props */
export const IconButton = ({ name, label, ...rest }) => html`
  <button type="button" class="round" aria-label=${label} title=${label}
    ...${rest}><${Icon} name=${name} /></button>`;
