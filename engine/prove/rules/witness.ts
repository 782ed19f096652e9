/** Rows and functions that refute a rule. One witness refutes every set of conditions that it meets. */
import { budgetFor } from '../../execute/budget.ts';
import type { Answer } from '../../judge/answer.ts';
import { Judge, type Contest } from '../../judge/judge.ts';
import type { Plan } from '../../plan/node.ts';
import type { FoundTable } from '../../search/search.ts';
import { runSetup, type Setup } from '../../statements/setup.ts';
import { formatValue } from '../../types/format.ts';
import type { Cell } from '../../types/type.ts';
import type { Condition } from '../../userRules/conditions.ts';
import type { GivenRelation, GivenValue } from '../../userRules/givens.ts';
import { lower, planUnder, type Lowered } from '../../userRules/lower.ts';
import type { ReadRule } from '../../userRules/read.ts';
import { valuesTableOf } from '../../userRules/scope.ts';
import { isNull, isStrict, meaningsOf, substituteOf, type Bodies } from './bodies.ts';
import type { RuleExample } from './model.ts';

export interface Witness {
  /** The conditions under which it was found. */
  readonly conditions: readonly Condition[];
  readonly bodies: Bodies;
  readonly inserts: string;
  readonly tables: readonly FoundTable[];
}

export interface Staged extends Lowered {
  readonly loaded: Setup;
  readonly contest: Contest;
}

/** Without `bodies`, the functions stay uninterpreted. */
export function staged(
  rule: ReadRule,
  conditions: readonly Condition[],
  bodies?: Bodies,
  inserts?: string,
): Staged {
  const lowered = lower(rule, conditions, { substitute: bodies && substituteOf(bodies), inserts });
  const loaded = runSetup(lowered.setup, rule);
  const [left, right] = [lowered.left, lowered.right].map((query) =>
    planUnder(loaded, query, lowered.premise),
  );
  return { ...lowered, loaded, contest: { left, right, leftIs: 'pattern' } };
}

function resultTable(name: string, { columns }: Plan, { rows }: Answer): FoundTable {
  return {
    name,
    columns: columns.map((column) => ({
      name: column.name,
      type: column.type.name,
      nullable: true,
    })),
    rows: rows.map((row) => columns.map(({ type }, i) => formatValue(row[i], type))),
  };
}

/** Runs the witness under conditions that its rows meet. Nothing, if the two sides agree there. */
export function exampleOf(
  rule: ReadRule,
  conditions: readonly Condition[],
  witness: Witness,
): RuleExample | undefined {
  const { bodies, inserts, tables } = witness;
  const { setup, left, right, loaded, contest } = staged(rule, conditions, bodies, inserts);
  const ruling = new Judge(contest).rule(loaded.data, budgetFor(loaded.data));
  if (ruling.difference?.kind !== 'rows') return undefined;
  const results = [
    resultTable('from', contest.left, ruling.left),
    resultTable('to', contest.right, ruling.right),
  ] as const;
  return { setup, left, right, meanings: meaningsOf(bodies), tables, results };
}

function cellsOf({ tables }: Witness, relation: GivenRelation, column: GivenValue): Cell[] {
  const rows = tables.find(({ name }) => name === relation.name)?.rows ?? [];
  return rows.map((row) => row[relation.columns.indexOf(column)]);
}

/** False also where that is not known. */
export function meets(rule: ReadRule, witness: Witness, condition: Condition): boolean {
  const { conditions, bodies } = witness;
  if (conditions.some(({ text }) => text === condition.text)) return true;
  switch (condition.kind) {
    case 'never null': {
      const { value, relation = valuesTableOf(rule) } = condition;
      if (relation) return !cellsOf(witness, relation, value).includes(null);
      return ![...bodies].some(([each, body]) => each.name === value.name && isNull(body));
    }
    case 'unique':
      return condition.key.columns.some((column) => {
        const { parse, compare } = column.type;
        const cells = cellsOf(witness, condition.key.relation, column);
        const values = cells.flatMap((cell) => (cell === null ? [] : [parse(cell)]));
        return values.every((a, i) => values.slice(0, i).every((b) => compare(a, b) !== 0));
      });
    case 'strict':
      return [...bodies].every(
        ([each, body]) => each.name !== condition.name || isStrict(each, body),
      );
    case 'unknown as false':
      return exampleOf(rule, [...conditions, condition], witness) !== undefined;
    case 'references':
    case 'sql':
      return false;
  }
}
