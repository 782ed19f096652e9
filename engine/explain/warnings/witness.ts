/** How a query can tell a padded row from a matched one, and what it calls the padded side. */
import { rejectedNulls } from '../../facts/outcomes.ts';
import type { Column } from '../../plan/expression.ts';
import { preserves } from '../../plan/joins.ts';
import { nodesOf } from '../../plan/traverse.ts';
import { quoteName } from '../../sql/names.ts';
import { joinedItems, visibleName } from '../../sql/walk.ts';
import type { Context } from './check.ts';
import { isNested, type Padding } from './padding.ts';

/** Whether the column is NULL in the padded rows and in no others. */
export function isWitness(column: Column, padding: Padding, { nullability }: Context): boolean {
  const { join, side, copies } = padding;
  const origin = copies.get(column);
  if (!origin) return false;
  const isMatchedOn = !preserves(join, side) && rejectedNulls(join.on).includes(origin);
  return isMatchedOn || !nullability.output(join[side], origin).nullable;
}

/** A witness as the query can write it. `qualifier` is its name for a nested join's rows. */
export function witnessOf(
  padding: Padding,
  context: Context,
  qualifier?: string,
): string | undefined {
  const { join, side } = padding;
  const padded = join[side];
  const item = context.text.find(join.span, 'join')?.[side];
  const alias = item && visibleName(item)?.text;
  if (padded.kind === 'scan' && alias && !isNested(padding) && !item.alias?.columns.length) {
    const { keys, columns } = padded.table;
    const primary = keys.find((key) => key.primary);
    const solid = primary ? columns[primary.columns[0]] : columns.find(({ notNull }) => notNull);
    if (solid) return `${quoteName(alias)}.${quoteName(solid.name)}`;
  }
  const column = [...padding.copies.keys()].find((each) => isWitness(each, padding, context));
  const table = isNested(padding) ? qualifier : (alias ?? column?.table);
  return column && (table === undefined ? '' : `${quoteName(table)}.`) + quoteName(column.name);
}

/** The padded tables, as the query calls them, or as the schema does if the join is in a view. */
export function paddedName({ join, side }: Padding, { text }: Context): string {
  const syntax = text.find(join.span, 'join');
  const names = syntax
    ? joinedItems(syntax[side]).map((item) => visibleName(item)?.text ?? 'a subquery')
    : nodesOf(join[side]).flatMap((node) => (node.kind === 'scan' ? [node.table.name] : []));
  return names.join(' and ') || 'a subquery';
}

/** "the left join", and where it is if the query does not show it. */
export function joinName({ join }: Padding, { text }: Context): string {
  const view = text.find(join.span, 'table')?.parts.at(-1);
  return `the ${join.type} join${view ? ` in view ${view.text}` : ''}`;
}
