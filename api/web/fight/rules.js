// A fight's ruleset, with the names and descriptions of the spells, items and conditions that are in play.

import { loadRules } from "../rules.js";
import { useLoad } from "../ui/loading.js";
import { useMemo, useRef } from "../vendor/libraries.js";
import { language } from "../words/language.js";
import { namesKey, vocabulary } from "../words/vocabulary.js";

/** @import { Fight, Session, View } from "../types.js" */

/** @param {Session} session @param {Fight} fight @param {View | null | undefined} view The moment shown.
 * @param {number} contentVersion The latest version that is known to have changed the fight's content.
 */
export function useRules(session, fight, view, contentVersion) {
  const rules = useLoad(() => view && loadRules(session, view.ruleset), [view?.ruleset, language()]);
  const key = useMemo(() => view && namesKey(view), [view, language()]);
  const names = useLoad(
    (signal) => {
      const query = { at: view?.version, lang: language(), signal };
      return view && Promise.all([fight.names(query), fight.descriptions(query)]);
    },
    [key, contentVersion],
  );
  const shown = useRef(false);
  const value = useMemo(() => {
    // The first names are waited for, so that ids do not flash up. If they fail, ids are better than nothing.
    if (!rules.value || !(shown.current || names.value || names.error)) return undefined;
    shown.current = true;
    const [inFight = [], descriptions] = names.value ?? [];
    const known = new Map([...rules.value.names, ...inFight]);
    return { ...rules.value, ...vocabulary(rules.value.terms, known, descriptions) };
  }, [rules.value, names.value, names.error]);
  return { ...rules, value };
}
