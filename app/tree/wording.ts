import type { FieldView, NodeView } from '../../engine/explain/view.ts';
import { countOf } from '../ui/countOf.ts';

export const CHANGE_LABELS = { added: 'new', removed: 'removed', changed: 'changed' } as const;

export function describeRows({ count, runs, cutShort }: NonNullable<NodeView['rows']>): string {
  if (runs === 0) return 'not run';
  return cutShort ? `${count.toLocaleString('en-US')}+ rows` : countOf(count, 'row');
}

/** Spells out a row count that is not simply one whole run's. */
export function explainRows({ count, runs, cutShort }: NonNullable<NodeView['rows']>): string {
  if (runs === 0) return 'It never ran.';
  const rows = countOf(count, 'row');
  const times = runs > 1 ? ` over ${countOf(runs, 'run')}` : '';
  if (cutShort) return `It had given ${rows}${times} when it was cut short.`;
  return runs > 1 ? `It gave ${rows}${times}.` : '';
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
    node.change && CHANGE_LABELS[node.change],
    node.rows && describeRows(node.rows),
    node.rowsWrong && 'a wrong count',
    ...node.details,
    ...node.fields.map((field) => `${field.name} ${describeNullability(field)}`),
  ];
  return parts.filter(Boolean).join(', ');
}
