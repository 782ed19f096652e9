/** The nullability rules that real engines have got wrong, each apart so that a bug can swap it. */
import { isAggregate } from '../functions/windows.ts';
import { isLiteral, type Column } from '../plan/expression.ts';
import type {
  Aggregate,
  AggregateCall,
  Frame,
  FrameBound,
  Join,
  SetOperation,
  WindowCall,
} from '../plan/node.ts';
import { code, say, type Phrase } from '../plan/phrase.ts';
import { printCall } from '../plan/printNode.ts';
import { formatValue } from '../types/format.ts';
import { INTERVAL } from '../types/index.ts';
import { following, mayBeNull, neverNull, type Nullability } from './fact.ts';
import { joinName } from './joinName.ts';

export type RecursionMode = 'conservative' | 'fixpoint' | 'all-nullable';

export interface NullabilityRules {
  /** A column on the side that an outer join pads. */
  padded(input: Nullability, join: Join, column: Column): Nullability;
  /** `inputs` has the column's fact in each input. */
  setOperation(inputs: readonly Nullability[], node: SetOperation, position: number): Nullability;
  groupingKey(input: Nullability, key: Column, node: Aggregate): Nullability;
  /** `args` has a fact for each argument. */
  aggregate(args: readonly Nullability[], call: AggregateCall, mayBeEmpty: boolean): Nullability;
  /** A window call that picks from, or sums up, its frame. */
  framed(args: readonly Nullability[], call: WindowCall): Nullability;
  scalarSubquery(output: Nullability, column: Column, alwaysHasRow: boolean): Nullability;
  /** What the recursive term is first typed against. */
  workTable(anchor: Nullability, column: Column): Nullability;
  /** Whether the work table is widened, and the term typed again, until nothing changes. */
  readonly iterates: boolean;
  recursiveOutput(
    anchor: Nullability,
    term: Nullability,
    columns: readonly [Column, Column],
  ): Nullability;
}

const callText = (call: AggregateCall | WindowCall): ReturnType<typeof code> =>
  code(printCall(call));

export function aggregated(
  args: readonly Nullability[],
  call: AggregateCall | WindowCall,
  emptiness: string | undefined,
): Nullability {
  const fewest = isAggregate(call.fn) ? call.fn.fewestValues : 1;
  const because = (text: string) => () => say`${callText(call)} ${text}`;
  if (fewest === 0) {
    return neverNull('aggregate', because('is 0, not NULL, when there is nothing to count'));
  }
  if (fewest === Infinity) return mayBeNull('opaque', because('is not a function that we know'));
  if (emptiness) return mayBeNull('aggregate', because(`is NULL when ${emptiness}`));
  if (call.filter) return mayBeNull('aggregate', because('is NULL when no row passes its FILTER'));
  if (isAggregate(call.fn) && call.fn.picksRow) {
    const culprit = args.findIndex(({ nullable }) => nullable);
    if (culprit >= 0) return following('its argument', call.args[culprit], args[culprit]);
    return neverNull('aggregate', because('always has a row, and its arguments are never NULL'));
  }
  if (fewest > 1) return mayBeNull('aggregate', because('is NULL when it has too few values'));
  if (isAggregate(call.fn) && call.fn.keepsNulls && !('ignoreNulls' in call && call.ignoreNulls)) {
    return neverNull('aggregate', because('always has a row, and keeps its NULLs as items'));
  }
  const role = args[0].nullable ? 'its argument' : 'it always has a row, and its argument';
  return following(role, call.args[0], args[0]);
}

/** `1 mon -30 days` is not negative, yet taken from 1 March it gives 3 March. */
function mayTurnBack({ offset }: FrameBound): boolean {
  if (offset?.type !== INTERVAL) return false;
  const written = offset.kind === 'cast' ? offset.operand : offset;
  return (
    written.kind !== 'literal' || formatValue(written.value, written.type)?.includes('-') !== false
  );
}

export function holdsCurrentRow({ start, end, exclude }: Frame): boolean {
  const reaches = (bound: FrameBound, away: FrameBound['kind']): boolean =>
    bound.kind === away
      ? bound.offset !== undefined && isLiteral(bound.offset, 0)
      : !mayTurnBack(bound);
  const keepsRow = exclude === 'no others' || exclude === 'ties';
  return keepsRow && reaches(start, 'following') && reaches(end, 'preceding');
}

function ofSetOperation(
  inputs: readonly Nullability[],
  node: SetOperation,
  position: number,
): Nullability {
  const from = (i: number): Nullability =>
    following(
      `in input ${i + 1} of the ${node.operator.toUpperCase()},`,
      node.inputs[i].columns[position],
      inputs[i],
    );
  if (node.operator === 'except') return from(0);
  const decisive = inputs.findIndex(({ nullable }) => nullable === (node.operator === 'union'));
  if (decisive >= 0) return from(decisive);
  return node.operator === 'union'
    ? neverNull('derived', () => say`it is never NULL in any input of the UNION`)
    : from(0);
}

function anchorOrTerm(
  anchor: Nullability,
  term: Nullability,
  [anchorColumn, termColumn]: readonly [Column, Column],
): Nullability {
  if (anchor.nullable) return following("the anchor's", anchorColumn, anchor);
  if (term.nullable) return following("the recursive term's", termColumn, term);
  return neverNull('recursion', () => say`it is never NULL in the anchor or in the recursive term`);
}

function padding(join: Join, { table }: Column): Phrase {
  if (join.type === 'single') return say`a scalar subquery that finds no row is NULL`;
  return say`${joinName(join)} pads ${table === undefined ? 'it' : code(table)} with NULL in rows that have no match`;
}

const CONSERVATIVE: NullabilityRules = {
  padded: (_input, join, column) => ({
    ...mayBeNull('padded', () => padding(join, column)),
    node: join,
  }),
  setOperation: ofSetOperation,
  groupingKey: (input, key, { sets }) =>
    sets?.some((set) => !set.includes(key))
      ? mayBeNull(
          'grouping set',
          () => say`it is NULL in the rows of grouping sets that leave it out`,
        )
      : input,
  aggregate: (args, call, mayBeEmpty) =>
    aggregated(args, call, mayBeEmpty ? 'there are no rows' : undefined),
  framed: (args, call) =>
    aggregated(args, call, holdsCurrentRow(call.frame) ? undefined : 'its frame is empty'),
  scalarSubquery: (output, column, alwaysHasRow) =>
    alwaysHasRow
      ? following('the subquery always has a row, and its', column, output)
      : mayBeNull('subquery', () => say`a scalar subquery that finds no row is NULL`),
  workTable: () =>
    mayBeNull(
      'recursion',
      () => say`the work table is planned before it is known what the recursive term puts in it`,
    ),
  iterates: false,
  recursiveOutput: anchorOrTerm,
};

export const SOUND_RULES: Record<RecursionMode, NullabilityRules> = {
  conservative: CONSERVATIVE,
  fixpoint: {
    ...CONSERVATIVE,
    workTable: (anchor, column) =>
      anchor.nullable
        ? following("the anchor's", column, anchor)
        : neverNull(
            'recursion',
            () => say`neither the anchor nor any pass over the recursive term puts a NULL in it`,
          ),
    iterates: true,
  },
  'all-nullable': {
    ...CONSERVATIVE,
    recursiveOutput: () =>
      mayBeNull(
        'recursion',
        () => say`the all-nullable mode gives up on every column of a recursive CTE`,
      ),
  },
};
