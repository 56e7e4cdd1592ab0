// What is legal, as the server tells it. The page holds no rules.
import { useEffect, useState } from "../ui/html.js";

const RETRY_MS = 1000;

/**
 * Return the guide for `occasion`, or null until it comes or if none is due.
 * @param {PlayProps<any>["ask"]} ask @param {unknown} occasion
 * @returns {any}
 */
export function useGuide(ask, occasion) {
  const [got, setGot] = useState({
    occasion,
    guide: /** @type {object | null} */ (null),
  });
  useEffect(() => {
    let wanted = occasion !== null;
    const load = () => {
      if (!wanted) return;
      ask("guide").then(
        ({ guide }) => wanted && setGot({ occasion, guide }),
        () => setTimeout(load, RETRY_MS),
      );
    };
    load();
    return () => (wanted = false);
  }, [occasion]);
  return got.occasion === occasion ? got.guide : null;
}
