// Following the size of an element.
import { useLayoutEffect, useRef, useState } from "./html.js";

/** Return a ref to put on an element, and that element's size. */
export function useSize() {
  const ref = useRef(/** @type {HTMLElement | null} */ (null));
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const box = /** @type {HTMLElement} */ (ref.current);
    const measure = () =>
      setSize({ width: box.clientWidth, height: box.clientHeight });
    const observer = new ResizeObserver(measure);
    observer.observe(box);
    measure();
    return () => observer.disconnect();
  }, []);
  return { ref, ...size };
}
