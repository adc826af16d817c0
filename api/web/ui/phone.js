// Whether the page is laid out for a phone.

import { useEffect, useState } from "../vendor/libraries.js";

// The style sheets change at the same width.
const NARROW = matchMedia("(max-width: 860px)");

export function usePhone() {
  const [isPhone, setIsPhone] = useState(NARROW.matches);
  useEffect(() => {
    const update = () => setIsPhone(NARROW.matches);
    NARROW.addEventListener("change", update);
    return () => NARROW.removeEventListener("change", update);
  }, []);
  return isPhone;
}
