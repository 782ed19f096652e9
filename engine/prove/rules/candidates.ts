/** The conditions from which a rule's guards are drawn. */
import { nodesOf } from '../../plan/traverse.ts';
import { BOOLEAN } from '../../types/index.ts';
import {
  neverNull,
  ofKind,
  strict,
  unique,
  UNKNOWN_AS_FALSE,
  type Condition,
} from '../../userRules/conditions.ts';
import type { GivenRelation, GivenValue } from '../../userRules/givens.ts';
import { fragmentsOf, type ReadRule } from '../../userRules/read.ts';
import { callablesOf, valuesTableOf, type Callable } from '../../userRules/scope.ts';

/** Those that the rule's sides or conditions mention. */
export function callablesIn(rule: ReadRule): Callable[] {
  const names = [
    ...fragmentsOf(rule).flatMap(({ uses }) => uses.map(({ callable }) => callable.name)),
    ...ofKind(rule.when, 'never null').flatMap(({ relation, value }) =>
      relation ? [] : value.name,
    ),
  ];
  return callablesOf(rule).filter(({ name }) => names.includes(name));
}

/** A column that nothing mentions can take any values, so no condition on it changes a result. */
function columnsIn(table: GivenRelation, rule: ReadRule): GivenValue[] {
  const scanned = fragmentsOf(rule)
    .flatMap(({ plan }) => nodesOf(plan.root))
    .flatMap((node) =>
      node.kind === 'scan' && node.table.name === table.name ? node.positions : [],
    );
  const inKeys = [
    ...ofKind(rule.when, 'references').flatMap(({ key, parent }) => [key, parent]),
    ...ofKind(rule.when, 'unique').map(({ key }) => key),
  ].flatMap(({ columns }) => columns);
  return table.columns.filter((column, i) => scanned.includes(i) || inKeys.includes(column));
}

/** In the order of `given`. Some may be among the rule's own already. */
export function candidatesFor(rule: ReadRule): Condition[] {
  const callables = callablesIn(rule);
  const table = valuesTableOf(rule);
  const values = table
    ? columnsIn(table, rule)
    : rule.values.filter((value) => callables.some(({ name }) => name === value.name));
  return [
    ...values.map((value) => neverNull(value)),
    ...rule.relations.flatMap((relation) =>
      columnsIn(relation, rule).flatMap((column) => [
        neverNull(column, relation),
        unique({ relation, columns: [column] }),
      ]),
    ),
    ...callables.filter(({ params }) => params.length > 0).map(({ name }) => strict(name)),
    ...(rule.type === BOOLEAN ? [UNKNOWN_AS_FALSE] : []),
  ];
}
