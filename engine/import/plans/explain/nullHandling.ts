/** Points out the operators whose answer turns on NULL, and says only what the plan shows. */
import type { NullHandling } from '../../../explain/view.ts';
import { printProperty, type Engine, type ImportedNode } from '../model.ts';
import { bracketed, withoutStrings } from '../text/brackets.ts';
import { nullHandlingOfJoin } from './joinNulls.ts';
import { joinOf } from './joins.ts';
import { aware, notShown, testsNull, THREE_VALUED } from './nullLabels.ts';
import { nullHandlingsOfSubplans } from './subplanNulls.ts';

/** What an engine's operators show of NULL in their text, apart from being joins. */
const IN_TEXT: Partial<Record<Engine, (text: string) => NullHandling[]>> = {
  postgres: nullHandlingsOfSubplans,
  presto: ofExchange,
  trino: ofExchange,
  mysql: ofMysqlCondition,
  spark: ofSparkCondition,
};

export function nullHandlingOf(node: ImportedNode, engine: Engine): NullHandling | undefined {
  if (engine === 'sqlite') return ofSqliteStep(node);
  const join = joinOf(node);
  const ofJoin = join && nullHandlingOfJoin(node, join.type, engine);
  const text = withoutStrings([...node.details, ...node.extras].map(printProperty).join('\n'));
  const found = [...(ofJoin ? [ofJoin] : []), ...(IN_TEXT[engine]?.(text) ?? [])];
  if (found.length === 0) return undefined;
  const distinct = (part: keyof NullHandling): string[] => [
    ...new Set(found.map((each) => each[part])),
  ];
  return { label: distinct('label').join(', '), remark: distinct('remark').join(' ') };
}

function ofExchange(text: string): NullHandling[] {
  if (!/replicate nulls and any|isReplicateNullsAndAny: true/i.test(text)) return [];
  const remark =
    'Rows with a NULL key, and one other row, go to every worker. So each part of the semi join ' +
    'above knows whether the subquery has a NULL and whether it is empty.';
  return [{ label: 'replicates NULLs', remark }];
}

function ofMysqlCondition(text: string): NullHandling[] {
  const tests = text.split('<in_optimizer>').slice(1).map(ofInOptimizer);
  if (!/<is_not_null_test>|outer_field_is_not_null/.test(text)) return tests;
  const remark =
    'MySQL added this test to an IN subquery, to notice a NULL on either side of the comparison.';
  return [...tests, testsNull(remark)];
}

/** `rest` starts with the call's arguments. */
function ofInOptimizer(rest: string): NullHandling {
  if (/ is (?:not )?false$/.test(bracketed(rest).at(0) ?? '')) {
    return aware(
      `<in_optimizer> runs an IN subquery, and asks whether it is FALSE. ${THREE_VALUED}`,
    );
  }
  return notShown(
    '<in_optimizer> runs an IN subquery. MySQL tells UNKNOWN from FALSE only where that can ' +
      'change the result, and this line does not show whether it does here.',
  );
}

function ofSparkCondition(text: string): NullHandling[] {
  if (!/ IN \(list#/.test(text)) return [];
  return [aware(`This is an IN subquery, not yet turned into a join. ${THREE_VALUED}`)];
}

function ofSqliteStep({ name }: ImportedNode): NullHandling | undefined {
  if (!/LIST SUBQUERY|FOR IN-OPERATOR/.test(name)) return undefined;
  return notShown(
    'A NULL among these values makes IN and NOT IN UNKNOWN for a row with no match. ' +
      'SQLite’s query plan does not show that check, or whether the test is negated.',
  );
}
