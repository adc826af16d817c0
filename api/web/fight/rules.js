// A fight's ruleset, with the names of the spells, items and conditions that are in play.

import { loadRules } from "../rules.js";
import { useLoad } from "../ui/loading.js";
import { useMemo, useRef } from "../vendor/libraries.js";
import { language } from "../words/language.js";
import { namesKey, vocabulary } from "../words/vocabulary.js";

/** @import { Fight, Session, View } from "../types.js" */

/** @param {Session} session @param {Fight} fight @param {View | null | undefined} view The moment shown. */
export function useRules(session, fight, view) {
  const rules = useLoad(() => view && loadRules(session, view.ruleset), [view?.ruleset, language()]);
  const key = useMemo(() => view && namesKey(view), [view, language()]);
  const names = useLoad(
    (signal) => view && fight.names({ at: view.version, lang: language(), signal }),
    [key],
  );
  const shown = useRef(false);
  const value = useMemo(() => {
    // The first names are waited for, so that ids do not flash up. If they fail, ids are better than nothing.
    if (!rules.value || !(shown.current || names.value || names.error)) return undefined;
    shown.current = true;
    const known = new Map([...rules.value.names, ...(names.value ?? [])]);
    return { ...rules.value, ...vocabulary(rules.value.terms, known) };
  }, [rules.value, names.value, names.error]);
  return { ...rules, value };
}
