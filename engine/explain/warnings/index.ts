/** The NULL traps in a query, found from its plan as written and never from rows. */
import { bindQuery } from '../../bind/query.ts';
import type { Schema } from '../../catalog/schema.ts';
import type { Plan } from '../../plan/node.ts';
import { parseQueryOrChange } from '../../sql/parse.ts';
import type { Query } from '../../sql/syntax.ts';
import { changeOf } from '../../sql/walk.ts';
import type { Setup } from '../../statements/setup.ts';
import { succeeds } from '../../base/error.ts';
import type { Finding, Repair } from './check.ts';
import { findingsIn } from './findings.ts';
import { keyOf, QueryText } from './queryText.ts';
import { WARNING_CODES, type Fix, type Warning, type WarningCode } from './warning.ts';

const MOST_WARNINGS = 50;
/** Each fix is a whole query that must be bound, so a very long query gets fewer warnings. */
const MOST_FIXED_CHARACTERS = 200_000;

/** Long queries are few, and still deserve their surest warnings. */
const FEWEST_WARNINGS = 10;

type Tables = Pick<Setup, 'schema' | 'drafted'>;
type Ranked = Finding & Pick<Warning, 'assumed'>;

function planOf(query: Query, schema: Schema): Plan {
  return bindQuery(query, schema, { notes: [] });
}

/** A change in a CTE happens whether or not anything reads it, so each needs a plan of its own. */
function plansOfChanges(query: Query, schema: Schema): Plan[] {
  const { recursive = false, tables = [] } = query.with ?? {};
  return tables.flatMap((table, i) => {
    if (!changeOf(table.query)) return [];
    const inReach = { recursive, tables: recursive ? tables : tables.slice(0, i) };
    return [
      planOf({ ...query, with: inReach, body: table.query, orderBy: [], limit: undefined }, schema),
    ];
  });
}

function findingsByPlace(plans: readonly Plan[], text: QueryText): Map<string, Finding> {
  const findings = new Map<string, Finding>();
  for (const finding of plans.flatMap((plan) => [...findingsIn(plan, text)])) {
    const place = `${finding.code} ${keyOf(finding.span)}`;
    if (!findings.has(place)) findings.set(place, finding);
  }
  return findings;
}

/** The schema as it would be if no drafted column could be NULL. */
function withoutGuessedNulls({ schema, drafted }: Tables): Schema {
  return {
    ...schema,
    resolve(parts) {
      const relation = schema.resolve(parts);
      if (relation.kind !== 'table' || !drafted.includes(relation.name)) return relation;
      const columns = relation.columns.map((column) => ({ ...column, notNull: true }));
      return { ...relation, columns };
    },
  };
}

/** A trap is only assumed if it rests on a draft's keys, or goes when the drafts hold no NULL. */
function weighed(query: Query, plan: Plan, text: QueryText, tables: Tables): Ranked[] {
  const findings = findingsByPlace([plan, ...plansOfChanges(query, tables.schema)], text);
  if (tables.drafted.length === 0 || findings.size === 0) return [...findings.values()];
  const strict = withoutGuessedNulls(tables);
  const sure = findingsByPlace([planOf(query, strict), ...plansOfChanges(query, strict)], text);
  return [...findings].map(([place, finding]) => {
    const isGuessed = finding.premise?.tables.some((name) => tables.drafted.includes(name));
    if (isGuessed) return { ...finding, assumed: true };
    const firm = sure.get(place);
    if (firm) return { ...finding, cause: firm.cause };
    return finding.cause ? { ...finding, assumed: true } : finding;
  });
}

function surestFirst(a: Ranked, b: Ranked): number {
  return (
    Number(a.assumed ?? false) - Number(b.assumed ?? false) ||
    WARNING_CODES.indexOf(a.code) - WARNING_CODES.indexOf(b.code) ||
    a.span.start - b.span.start
  );
}

function messageOf({ cause, premise, effect, assumed }: Ranked): string {
  if (!assumed) return cause ? `${cause.sentence} ${effect}` : effect;
  const condition = cause ? `${cause.subject} can be NULL` : premise?.clause;
  return `This is a trap only if ${condition}, which a drafted table cannot tell. ${effect}`;
}

function fixOf({ title, edits, fallback }: Repair, text: QueryText, schema: Schema): Fix[] {
  const query = text.apply(edits);
  if (succeeds(() => planOf(parseQueryOrChange(query, [], schema.dialect.grammar), schema))) {
    return [{ title, query }];
  }
  return fallback ? fixOf(fallback, text, schema) : [];
}

function fixesOf(repairs: readonly Repair[], text: QueryText, schema: Schema): Fix[] {
  const fixes: Fix[] = [];
  for (const repair of repairs) {
    if (!fixes.some(({ title }) => title === repair.title)) {
      fixes.push(...fixOf(repair, text, schema));
    }
  }
  return fixes;
}

/** `plan` is what `sql` binds to. The traps in `ignored` are left out. */
export function warningsFor(
  sql: string,
  plan: Plan,
  tables: Tables,
  ignored: readonly WarningCode[] = [],
): Warning[] {
  const { grammar } = tables.schema.dialect;
  const query = parseQueryOrChange(sql, [], grammar);
  const text = new QueryText(sql, query, grammar);
  const affordable = Math.max(FEWEST_WARNINGS, MOST_FIXED_CHARACTERS / sql.length);
  return weighed(query, plan, text, tables)
    .filter(({ code }) => !ignored.includes(code))
    .sort(surestFirst)
    .slice(0, Math.min(MOST_WARNINGS, affordable))
    .map((finding) => ({
      code: finding.code,
      span: finding.span,
      message: messageOf(finding),
      fixes: fixesOf(finding.repairs, text, tables.schema),
      ...(finding.code === 'undone-outer-join' && { undoesJoin: true }),
      ...(finding.assumed && { assumed: true }),
    }));
}
