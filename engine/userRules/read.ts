/** Reads a rule's texts, and checks that they fit together. */
import * as v from 'valibot';
import type { SqlError, Span } from '../base/error.ts';
import { counted } from '../base/wording.ts';
import { familiesFit, familyOf } from '../dialects/families.ts';
import { dialectNamed } from '../dialects/index.ts';
import type { DialectOption } from '../dialects/names.ts';
import type { Column } from '../plan/expression.ts';
import { atQuery, atQueryContinuation } from '../sql/expressions/parentheses.ts';
import type { Grammar } from '../sql/grammar.ts';
import { createParser } from '../sql/parser.ts';
import { runSetup } from '../statements/setup.ts';
import { BOOLEAN } from '../types/index.ts';
import type { SqlType } from '../types/type.ts';
import { ofKind, readCondition, type Condition } from './conditions.ts';
import { createFunctions, createTables } from './declarations.ts';
import { bindFragment, fromClause, isAggregated, lacksType, type Fragment } from './fragment.ts';
import { readGivens } from './givens.ts';
import { inField, mistake, RuleError, type UserRule } from './rule.ts';
import { valuesTableOf, type Scope } from './scope.ts';
import { userRuleSchema } from './shape.ts';

const SIDES = ['from', 'to'] as const;

export interface ReadRule extends Scope {
  readonly source: UserRule;
  readonly from: Fragment;
  readonly to: Fragment;
  /** What two expressions give. */
  readonly type?: SqlType;
  /** One for each of the source's, in its order. */
  readonly when: readonly Condition[];
}

/** Its two sides, and then its conditions in SQL. */
export function fragmentsOf({ from, to, when }: ReadRule): Fragment[] {
  return [from, to, ...ofKind(when, 'sql').map(({ fragment }) => fragment)];
}

interface Side extends Span {
  /** A query in parentheses may be meant as either. */
  readonly form: 'expression' | 'query' | 'either';
}

function checkShape(rule: UserRule): void {
  const { issues } = v.safeParse(userRuleSchema, rule);
  if (issues) {
    const where = v.getDotPath(issues[0]) ?? 'all of it';
    throw mistake(
      `A rule has the texts "name", "from" and "to", and the lists of texts "given" and "when". This one differs in ${where}.`,
    );
  }
  if (rule.name.trim() === '') {
    throw new RuleError({ field: 'name' }, mistake('The rule needs a name.'));
  }
}

function parseSide(text: string, grammar: Grammar | undefined): Side {
  const p = createParser(text, [], 0, grammar);
  const { start } = p.token;
  if (p.atKind('end')) throw mistake('An expression or a query is missing here.');
  const expression = atQuery(p) ? undefined : p.expression();
  if (expression?.kind === 'star') throw mistake('A star is no expression.', expression.span);
  const isQuery = !expression || (expression.kind === 'subquery' && atQueryContinuation(p));
  if (isQuery) {
    p.seek(start);
    p.query();
  }
  const span = p.spanFrom(start);
  p.accept(';');
  if (!p.atKind('end')) throw p.unexpected(`the end of the ${isQuery ? 'query' : 'expression'}`);
  if (isQuery) return { ...span, form: 'query' };
  return { ...span, form: expression.kind === 'subquery' ? 'either' : 'expression' };
}

/** What is wrong with `to`, seen beside `from`. */
function misfitOf(
  from: Fragment,
  to: Fragment,
  { isOfQueries, dialect }: Scope,
): string | undefined {
  const [before, after] = [from.plan.columns, to.plan.columns];
  if (before.length !== after.length) {
    return `"from" has ${counted(before.length, 'column')}, and "to" has ${after.length}.`;
  }
  if (!isOfQueries && isAggregated(from) !== isAggregated(to)) {
    return 'Only one side has an aggregate. Write both as queries, to say what is grouped.';
  }
  if (!isOfQueries && (lacksType(from) || lacksType(to))) return undefined;
  // The prover would compare a number with a text as two texts, and call the rule sound.
  const fit = (a: Column, b: Column): boolean =>
    a.isBareNull ||
    b.isBareNull ||
    familiesFit(familyOf(a.type, dialect), familyOf(b.type, dialect));
  const at = before.findIndex((column, i) => !fit(column, after[i]));
  if (at < 0) return undefined;
  const place = isOfQueries ? `In column ${at + 1}, ` : '';
  return `${place}"from" gives ${before[at].type.name}, and "to" gives ${after[at].type.name}.`;
}

/** Throws RuleError. */
export function readRule(source: UserRule, { dialect }: DialectOption = {}): ReadRule {
  checkShape(source);
  const { grammar } = dialectNamed(dialect);
  const givens = readGivens(source.given, grammar);
  const sides = SIDES.map((field) => inField({ field }, () => parseSide(source[field], grammar)));
  const inTo = (message: string): SqlError =>
    new RuleError({ field: 'to' }, mistake(message, sides[1]));
  const isOfQueries = sides.some(({ form }) => form === 'query');
  if (isOfQueries && sides.some(({ form }) => form === 'expression')) {
    throw inTo('"from" and "to" must be two expressions or two queries.');
  }

  const scope = { ...givens, dialect, grammar, isOfQueries };
  const declarations = [...createTables([], scope), ...createFunctions([], scope)].join('\n');
  const { schema } = inField({ field: 'given' }, () => runSetup(declarations, { dialect }));
  const values = valuesTableOf(scope);
  const around = isOfQueries
    ? { before: '', after: '' }
    : { before: 'SELECT (', after: `)${fromClause(values ? [values] : [], scope)}` };
  const [from, to] = SIDES.map((field, i) =>
    inField({ field }, () => bindFragment(source[field], sides[i], around, scope, schema)),
  );
  const misfit = misfitOf(from, to, scope);
  if (misfit !== undefined) throw inTo(misfit);
  const type = isOfQueries
    ? undefined
    : [from, to].find((side) => !lacksType(side))?.plan.columns[0].type;

  const when = (source.when ?? []).map((text, index) =>
    inField({ field: 'when', index }, () => {
      const condition = readCondition(text, scope, schema);
      if (condition.kind === 'unknown as false' && type !== BOOLEAN) {
        const advice = isOfQueries ? ' In a query, put the expression in WHERE.' : '';
        throw mistake(`"unknown as false" is for two boolean expressions.${advice}`);
      }
      return condition;
    }),
  );
  return { ...scope, source, from, to, type, when };
}
