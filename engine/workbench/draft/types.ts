/** Gives each domain a type: a guess first, and then whatever it takes for the query to bind. */
import { orSqlError, SqlError } from '../../base/error.ts';
import { contains } from '../../base/spans.ts';
import { bindQuery } from '../../bind/query.ts';
import type { Query } from '../../sql/syntax.ts';
import { arrayOf } from '../../types/array.ts';
import { BOOLEAN, DATE, INTEGER, NUMERIC, TEXT, TIMESTAMP } from '../../types/index.ts';
import { JSONB } from '../../types/json.ts';
import type { SqlType } from '../../types/type.ts';
import { ANY_TYPE, type Domain } from './model.ts';
import { typeByName } from './names.ts';
import type { Reading } from './reading.ts';
import type { Tables } from './tables.ts';

const CANDIDATES: readonly SqlType[] = [INTEGER, DATE, TIMESTAMP, TEXT, NUMERIC, BOOLEAN];
const MOST_BINDINGS = 400;

/** Where constants disagree, the first of these wins: `'5'` can be a number, but `5` no text. */
const PRECEDENCE: readonly SqlType[] = [
  ANY_TYPE,
  JSONB,
  TIMESTAMP,
  DATE,
  BOOLEAN,
  NUMERIC,
  INTEGER,
  TEXT,
];

function guessType({ hints, leaning, element, columns, isKey }: Domain): SqlType {
  if (element && !hints.has(ANY_TYPE)) {
    const items = element.root;
    const type = items.element ? ANY_TYPE : (items.type ?? guessType(items));
    return type.isOpaque ? ANY_TYPE : arrayOf(type);
  }
  const named = columns.map(({ name }) => typeByName(name)).find(Boolean);
  const shown = PRECEDENCE.find((type) => hints.has(type));
  if (shown === NUMERIC || shown === TIMESTAMP) return shown;
  if (shown) return named?.category === shown.category ? named : shown;
  if (named && (named !== TEXT || !leaning)) return named;
  // A column called a, b or x is from a textbook, where all is numbers.
  const isTerse = columns.some(({ name }) => name.length <= (isKey ? 2 : 1));
  return leaning ?? (isTerse ? INTEGER : TEXT);
}

/** What the query has shown of a domain is not given up for anything but the opaque type. */
function alternativesFor({ hints, type }: Domain): SqlType[] {
  const shown = [...hints].map(({ category }) => category);
  return CANDIDATES.filter(
    (each) => each !== type && (hints.size === 0 || shown.includes(each.category)),
  );
}

/** Retypes guessed domains, error by error, for as long as that gets the binder further. */
function mendTypes(
  guessed: readonly Domain[],
  mentions: Reading['mentions'],
  firstError: () => SqlError | undefined,
): void {
  const passed: SqlError[] = [];
  let bindings = 0;

  for (let error = firstError(); error && error.kind !== 'limit'; error = firstError()) {
    const { span } = error;
    passed.push(error);
    const named = mentions.filter((mention) => span && contains(span, mention.span));
    const suspects = guessed.filter((domain) => named.some((each) => each.domain.root === domain));
    if (!mend(suspects) && !mend(culprits())) return;
  }

  /** Keeps the new type if the binder then gets past every error so far. */
  function retype(domains: readonly Domain[], type: SqlType, keeps = true): boolean {
    if (domains.length === 0 || ++bindings > MOST_BINDINGS) return false;
    const before = domains.map((domain) => domain.type);
    for (const domain of domains) domain.type = type;
    const next = firstError();
    const helps = !next || !passed.some(({ span }) => span && contains(span, next.span));
    if (!helps || !keeps) domains.forEach((domain, i) => (domain.type = before[i]));
    return helps;
  }

  function mend(suspects: readonly Domain[]): boolean {
    // If even the opaque type does not help, the fault is not in their types.
    if (!retype(suspects, ANY_TYPE, false)) return false;
    const ordered = suspects.toSorted((a, b) => a.hints.size - b.hints.size);
    const unshown = ordered.filter(({ hints }) => hints.size === 0);
    return (
      ordered.some((one) => alternativesFor(one).some((type) => retype([one], type))) ||
      (unshown.length > 1 && CANDIDATES.some((type) => retype(unshown, type))) ||
      ordered.some((one) => retype([one], ANY_TYPE)) ||
      retype(suspects, ANY_TYPE)
    );
  }

  /** An error may name only values that are computed from the culprits, so halving finds them. */
  function culprits(): Domain[] {
    const found: Domain[] = [];
    const helps = (count: number): boolean =>
      retype([...found, ...guessed.slice(0, count)], ANY_TYPE, false);
    let most = guessed.length;
    if (!helps(most)) return [];
    while (most > 0 && !helps(0)) {
      let least = 0;
      while (most - least > 1) {
        const middle = (least + most) >> 1;
        if (helps(middle)) most = middle;
        else least = middle;
      }
      found.push(guessed[--most]);
    }
    return found;
  }
}

export function settleTypes(query: Query, tables: Tables, mentions: Reading['mentions']): void {
  const domains = tables.drafted.flatMap(({ columns }) =>
    [...columns.values()].map(({ domain }) => domain.root),
  );
  const guessed = [...new Set(domains)].filter(({ type }) => type === undefined);
  for (const domain of guessed) domain.type = guessType(domain);
  const { schema } = tables;
  mendTypes(guessed, mentions, () => {
    const plan = orSqlError(() => bindQuery(query, schema, { notes: [] }));
    return plan instanceof SqlError ? plan : undefined;
  });
}
