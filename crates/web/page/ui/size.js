// For what must be drawn anew when its frame changes width.

import { useLayoutEffect, useRef, useState } from "../vendor/preact.js";

/** A reference to give to an element, and that element's width. @template {Element} E */
export function useWidth() {
  const ref = useRef(/** @type {E | null} */ (null));
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const measure = () => setWidth(ref.current?.clientWidth ?? 0);
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    if (ref.current) observer.observe(ref.current);
    measure();
    return () => observer.disconnect();
  }, []);
  return { ref, width };
}
