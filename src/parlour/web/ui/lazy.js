// Components that are fetched when wanted, to keep the home page light.
import { html } from "./html.js";

/**
 * Return a stand-in for a component, which can be drawn once `load` is done.
 * @template {object} Props
 * @param {() => Promise<(props: Props) => unknown>} fetchComponent
 */
export function lazy(fetchComponent) {
  /** @type {(props: Props) => unknown} */
  let Loaded;
  return {
    async load() {
      Loaded = await fetchComponent();
    },
    /** @param {Props} props */
    Component: (props) => html`<${Loaded} ...${props} />`,
  };
}
