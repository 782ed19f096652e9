/** How a join treats NULL. Where the plan leaves that open, the remark says so. */
import type { NullHandling } from '../../../explain/view.ts';
import { detailOf, printProperty, type Engine, type ImportedNode } from '../model.ts';
import { withoutStrings } from '../text/brackets.ts';
import { conjunctKindsOf, type ConjunctKind } from './conditions.ts';
import type { JoinType } from './joins.ts';
import { aware, notShown, plain, testsNull, THREE_VALUED } from './nullLabels.ts';

type Existential = Extract<JoinType, 'semi' | 'anti' | 'mark'>;

const PLAIN_ANTI = 'That is right for NOT EXISTS, and for NOT IN only if neither key can be NULL.';
/** A word of its own, and so no column of that name. */
const NULL_AWARE_FLAG = /(?:^|[\w)\]'],? )null[_ ]aware(?:: true)?(?:$|, )/im;
/** Spark's joins that have no null-aware form. */
const SPARK_PLAIN = /^(?:Join|SortMergeJoin|ShuffledHashJoin|BroadcastNestedLoopJoin)$/;

export function nullHandlingOfJoin(
  node: ImportedNode,
  type: JoinType,
  engine: Engine,
): NullHandling | undefined {
  const isExistential = type === 'anti' || type === 'semi' || type === 'mark';
  if (node.isAbridged) {
    return isExistential
      ? notShown('The plan leaves out some or all of its condition.')
      : undefined;
  }
  const stated = withoutStrings(node.details.map(printProperty).join('\n'));
  const kinds = /NullsEqual: true|null_equals_null: true/.test(stated)
    ? new Set<ConjunctKind>(['nullSafe'])
    : conjunctKindsOf(node, engine);
  if (!isExistential) {
    // DuckDB joins every correlated subquery back on such keys, which is not worth a label.
    return engine !== 'duckdb' && kinds.has('nullSafe') ? ofNullSafe(kinds, '') : undefined;
  }
  if (NULL_AWARE_FLAG.test(stated) || detailOf(node, 'isNullAwareAntiJoin') === 'true') {
    return aware(`The plan flags this join as null-aware. ${THREE_VALUED}`);
  }
  return ofCondition(type, kinds, engine) ?? ofPlainJoin(node, type, kinds.size > 0, engine);
}

function ofCondition(
  type: Existential,
  kinds: ReadonlySet<ConjunctKind>,
  engine: Engine,
): NullHandling | undefined {
  // A correlated IN compares its outer columns null-safely, beside the `=` that decides.
  const isOnlyNullSafe = kinds.size === 1 && kinds.has('nullSafe');
  if (type === 'mark' && !isOnlyNullSafe && engine !== 'datafusion' && engine !== 'spark') {
    return aware(`This join’s mark has three values. ${THREE_VALUED}`);
  }
  if (kinds.has('unknownMatches') && type !== 'semi') {
    return aware(
      'With “OR isnull”, its condition counts a comparison that is UNKNOWN as a match, as NOT IN needs.',
    );
  }
  if (kinds.has('testsNull') || kinds.has('unknownMatches')) {
    const reach =
      type === 'semi' ? '' : ' It does the work of NOT IN only if that covers every key.';
    return testsNull(`Its condition deals with NULL itself, so a NULL may have a match.${reach}`);
  }
  if (!kinds.has('nullSafe')) return undefined;
  return ofNullSafe(
    kinds,
    ' That suits INTERSECT, EXCEPT and a join back to the outer rows of a correlated subquery.' +
      ' It is not the null-awareness that NOT IN needs.',
  );
}

function ofNullSafe(kinds: ReadonlySet<ConjunctKind>, use: string): NullHandling {
  if (kinds.size === 1) {
    return {
      label: 'NULL matches NULL',
      remark: `Its condition counts two NULL keys as equal.${use}`,
    };
  }
  return {
    label: 'partly null-safe',
    remark:
      'Part of its condition counts two NULL keys as equal. For a match, the rest must be TRUE too.',
  };
}

function ofPlainJoin(
  node: ImportedNode,
  type: Existential,
  hasCondition: boolean,
  engine: Engine,
): NullHandling {
  if (engine === 'datafusion') return ofDatafusionJoin(type);
  if (!hasCondition) return notShown('The plan shows no condition for this join.');
  if (type === 'semi') {
    return plain(
      'It drops a row whether the comparison is FALSE or UNKNOWN. That is right for EXISTS and ' +
        'for IN as a condition of WHERE, which does not tell the two apart.',
    );
  }
  if (type === 'mark') {
    return plain(
      'Its mark is TRUE or FALSE, and FALSE where a comparison is UNKNOWN. That is right for ' +
        'EXISTS, and for IN wherever UNKNOWN counts as FALSE.',
    );
  }
  const mayHideFlag = engine === 'spark' && !SPARK_PLAIN.test(node.name);
  if (mayHideFlag && detailOf(node, 'isNullAwareAntiJoin') === undefined) {
    return notShown('This join may be null-aware, but the plan does not print its flag.');
  }
  return plain(`It takes a comparison with NULL for no match, and so keeps the row. ${PLAIN_ANTI}`);
}

/** Not every version and format prints the flags, so their absence proves nothing. */
function ofDatafusionJoin(type: Existential): NullHandling {
  if (type === 'mark') {
    return notShown(
      'Nothing in the plan says whether this join’s mark can be NULL, as NOT IN needs.',
    );
  }
  const [nullSafe, other] = type === 'semi' ? ['INTERSECT', 'IN'] : ['EXCEPT', 'NOT EXISTS'];
  const awareness =
    type === 'anti' ? ' Nor does it say that it is null-aware, as NOT IN needs.' : '';
  return notShown(
    `The plan does not say whether two NULL keys match here: DataFusion can print the join of ` +
      `${nullSafe}, where they do, just like that of ${other}, where they do not.${awareness}`,
  );
}
