/** Points out the operators whose answer turns on NULL, and says only what the plan shows. */
import type { NullHandling } from '../../../explain/view.ts';
import { printProperty, type Engine, type ImportedNode } from '../model.ts';
import { withoutStrings } from '../text/brackets.ts';
import { joinOf, type Join } from './joins.ts';

const THREE_VALUED =
  'With no match, the answer is UNKNOWN rather than FALSE if a NULL took part, as IN and NOT IN need.';
const PLAIN_ANTI = 'That is right for NOT EXISTS, and for NOT IN only if neither key can be NULL.';

function aware(remark: string): NullHandling {
  return { label: 'null-aware', remark };
}

export function nullHandlingOf(node: ImportedNode, engine: Engine): NullHandling | undefined {
  if (engine === 'sqlite') return ofSqliteStep(node);
  const join = joinOf(node);
  const text = withoutStrings([...node.details, ...node.extras].map(printProperty).join('\n'));
  const ofOwnJoin = join && ofJoin(node, join, engine);
  const ofSubquery = engine === 'postgres' ? ofSubplan(text) : ofExchange(text);
  if (!ofOwnJoin || !ofSubquery) return ofOwnJoin ?? ofSubquery;
  return { ...ofOwnJoin, remark: `${ofOwnJoin.remark} ${ofSubquery.remark}` };
}

function ofJoin(node: ImportedNode, { type }: Join, engine: Engine): NullHandling | undefined {
  if (type !== 'anti' && type !== 'semi' && type !== 'mark') return undefined;
  const condition = withoutStrings(node.details.map(printProperty).join('\n'));
  if (/\bnull[_ ]aware\b(?!\s*[:=]\s*false)/i.test(condition)) {
    return aware(`The plan calls this join null-aware. ${THREE_VALUED}`);
  }
  // A correlated IN compares its outer columns so too, beside the `=` that decides.
  const isOnlyNullSafe = /IS NOT DISTINCT FROM/.test(condition) && !/[=<>]/.test(condition);
  if (isOnlyNullSafe || /NullsEqual: true|null_equals_null: true/.test(condition)) {
    return {
      label: 'NULL matches NULL',
      remark:
        'Its condition counts two NULL keys as equal. That suits INTERSECT, EXCEPT and a join back ' +
        'to the outer rows of a correlated subquery. It is not the null-awareness that NOT IN needs.',
    };
  }
  if (type === 'semi') {
    return {
      label: 'not null-aware',
      remark:
        'It drops a row whether the comparison is FALSE or UNKNOWN. That is right for EXISTS and ' +
        'for IN as a condition of WHERE, which does not tell the two apart.',
    };
  }
  if (engine === 'datafusion') return ofDatafusionJoin(type);
  if (type === 'mark') return aware(`This join’s mark has three values. ${THREE_VALUED}`);
  if (/\bIS (?:NULL|NOT FALSE)\b/.test(condition)) {
    return {
      label: 'tests for NULL',
      remark:
        'A plain anti join keeps a row whose comparisons are UNKNOWN. This one’s condition tests ' +
        'for NULL itself, so it does the work of NOT IN only if that test covers every key.',
    };
  }
  return {
    label: 'not null-aware',
    remark: `It takes a comparison with NULL for no match, and so keeps the row. ${PLAIN_ANTI}`,
  };
}

/** Some versions have null-aware joins and do not print the flag, so its absence proves nothing. */
function ofDatafusionJoin(type: 'anti' | 'mark'): NullHandling {
  const plain =
    type === 'anti'
      ? 'A plain anti join keeps a row whose comparisons are UNKNOWN.'
      : 'A plain mark is FALSE where a comparison is UNKNOWN.';
  return {
    label: 'not shown to be null-aware',
    remark: `Nothing in the plan says that this join is null-aware. ${plain} ${PLAIN_ANTI}`,
  };
}

function ofSubplan(text: string): NullHandling | undefined {
  const hashed = /hashed (SubPlan \w+)/.exec(text)?.[1];
  if (hashed) {
    return aware(
      `${hashed} is hashed, and PostgreSQL keeps track of its NULLs wherever they can change the ` +
        'result. So one NULL in it stops NOT IN from being TRUE for any row.',
    );
  }
  const compared = /\((?:ANY|ALL) \(.*?\((SubPlan \w+)\)/.exec(text)?.[1];
  return compared ? aware(`${compared} is compared row by row. ${THREE_VALUED}`) : undefined;
}

function ofExchange(text: string): NullHandling | undefined {
  if (!/replicate nulls and any|isReplicateNullsAndAny: true/i.test(text)) return undefined;
  return {
    label: 'replicates NULLs',
    remark:
      'Rows with a NULL key, and one other row, go to every worker. So each part of the semi join ' +
      'above knows whether the subquery has a NULL and whether it is empty.',
  };
}

function ofSqliteStep({ name }: ImportedNode): NullHandling | undefined {
  if (!/LIST SUBQUERY|FOR IN-OPERATOR/.test(name)) return undefined;
  return {
    label: 'not shown to be null-aware',
    remark:
      'A NULL among these values makes IN and NOT IN UNKNOWN for a row with no match. ' +
      'SQLite’s query plan does not show that check, or whether the test is negated.',
  };
}
