import type { FieldView, NamedQueryView, NodeView } from '../../engine/protocol.ts';
import { counted } from '../../engine/base/wording.ts';
import { nodesOf } from './focus.ts';
import { shownItems, type TreeItem } from './items.ts';

const MOST_LINES = 12;
const LONGEST_LINE = 400;

export const CHANGE_LABELS = { added: 'new', removed: 'removed', changed: 'changed' } as const;

export const CHANGE_SIGNS = { added: '+', removed: '−', changed: '~' } as const;

export const QUERY_KINDS = { cte: 'CTE', view: 'view', derived: 'derived' } as const;

export const TURN_LABELS = {
  nullable: 'may be NULL from here',
  neverNull: 'never NULL from here',
} as const;

export function nameOfQuery({ name, alias }: NamedQueryView): string {
  return name === alias ? name : `${name} ${alias}`;
}

export function describeQuery(query: NamedQueryView): string {
  return `${QUERY_KINDS[query.kind]} ${nameOfQuery(query)}`;
}

export function describeFold(item: TreeItem): string {
  return `${shownItems(item).length - 1} folded`;
}

/** What a folded subtree reads. */
export function describeTables(top: NodeView): string {
  const tables = new Set(nodesOf(top).flatMap(({ table }) => table ?? []));
  return tables.size > 0 ? `of ${[...tables].join(', ')}` : '';
}

export function describeRows({ count, runs, cutShort }: NonNullable<NodeView['rows']>): string {
  if (runs === 0) return 'not run';
  return cutShort ? `${count.toLocaleString('en-US')}+ rows` : counted(count, 'row');
}

/** Spells out a row count that is not simply one whole run's. */
export function explainRows({ count, runs, cutShort }: NonNullable<NodeView['rows']>): string {
  if (runs === 0) return 'It never ran.';
  const rows = counted(count, 'row');
  const times = runs > 1 ? ` over ${counted(runs, 'run')}` : '';
  if (cutShort) return `It had given ${rows}${times} when it was cut short.`;
  return runs > 1 ? `It gave ${rows}${times}.` : '';
}

/** As in "dropped 2 FALSE" and "1 UNKNOWN". */
export function describeDrops(dropped: NonNullable<NodeView['dropped']>): [string, string] {
  const [asFalse, unmatched, asUnknown] = [
    dropped.asFalse,
    dropped.unmatched,
    dropped.asUnknown,
  ].map((count) => count.toLocaleString('en-US'));
  const known = [
    (dropped.asFalse > 0 || dropped.unmatched === 0) && `${asFalse} FALSE`,
    dropped.unmatched > 0 && `${unmatched} unmatched`,
  ];
  return [`dropped ${known.filter(Boolean).join(', ')}`, `${asUnknown} UNKNOWN`];
}

/** The one count of dropped rows that is worth room on a single line. */
export function describeUnknowns({ dropped }: NodeView): string | undefined {
  return dropped?.asUnknown ? describeDrops(dropped)[1] : undefined;
}

export function describeNullability(field: FieldView): string {
  if (field.claimBroken) return '“never NULL” is false';
  return field.nullable ? 'may be NULL' : 'never NULL';
}

/** Everything on a node's card, for a screen reader. */
export function describeNode(node: NodeView): string {
  const parts = [
    node.title,
    node.role,
    ...(node.tops ?? []).map(describeQuery),
    node.change && CHANGE_LABELS[node.change],
    node.rows && describeRows(node.rows),
    node.rowsWrong && 'a wrong count',
    node.nullHandling?.label,
    ...node.details,
    node.dropped && describeDrops(node.dropped).join(', '),
    ...(node.metrics ?? []),
    ...node.fields.map((field) => `${field.name} ${describeNullability(field)}`),
  ];
  return parts.filter(Boolean).join(', ');
}

/** The details as a card shows them. The note under the tree has them in full. */
export function cardLines({ details }: NodeView): string[] {
  const shown = details.length > MOST_LINES ? details.slice(0, MOST_LINES - 1) : details;
  const lines = shown.map((line) =>
    line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}…` : line,
  );
  return shown === details ? lines : [...lines, `… ${details.length - shown.length} more`];
}

export function isAbridged({ details }: NodeView): boolean {
  return details.length > MOST_LINES || details.some((line) => line.length > LONGEST_LINE);
}
