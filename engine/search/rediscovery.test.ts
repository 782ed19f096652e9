/** The search, turned on our own optimizer. It starts from empty tables, whatever an example holds. */
import { describe, expect, test } from 'vitest';
import { gallery } from '../bugs/index.ts';
import { statementsFor } from '../database/counterexample.ts';
import { searchOptimizer } from '../workbench/searches.ts';
import { openDatabase } from '../open.ts';
import type { Options } from '../database/report.ts';
import { GUARD_EXAMPLES } from '../optimize/examples.ts';
import type { GuardExample } from '../optimize/examples/tables.ts';
import { guardKey } from '../optimize/rule.ts';
import { RULES } from '../optimize/rules.ts';
import { runSetup } from '../statements/setup.ts';
import type { Finding, Progress } from './search.ts';

const MOST_DATABASES = 5000;
const FEW_DATABASES = 100;

function search(
  { setup, query }: GuardExample,
  options: Options,
  databases: number,
  acceptsFailure = false,
): Progress {
  return searchOptimizer(runSetup(setup), query, options, { databases }).run(
    ({ failure }) => acceptsFailure && failure !== undefined,
  );
}

function verdictOn(
  { setup, query }: GuardExample,
  finding: Finding | undefined,
  options: Options,
): string {
  if (!finding) return 'nothing found';
  const refilled = `${setup};\n${statementsFor(runSetup(setup), finding)}`;
  return openDatabase(refilled).analyze(query, options).verdict;
}

describe('every guard is needed', () => {
  const guards = RULES.flatMap((rule) =>
    rule.guards.map((guard) => [guardKey(rule, guard), guard.protects] as const),
  );

  test.each(guards)('%s, for %s', (key, protects) => {
    const example = GUARD_EXAMPLES.get(key);
    if (!example) throw new Error(`The guard ${key} has no example.`);
    const options = { disabledGuards: [key] };
    if (protects === 'speed') {
      expect(search(example, options, FEW_DATABASES).counterexample).toBeUndefined();
      return;
    }
    const { counterexample, failure } = search(
      example,
      options,
      MOST_DATABASES,
      protects === 'errors',
    );
    const finding = protects === 'rows' ? counterexample : failure;
    expect(verdictOn(example, finding, options)).toBe('different');
    expect(verdictOn(example, finding, {})).toBe('same');
  });
});

describe('every bug of the gallery is rediscovered', () => {
  test.each(gallery)('$id', ({ id, example }) => {
    const options = { bugs: [id] };
    const { counterexample, failure } = search(example, options, MOST_DATABASES, true);
    expect(verdictOn(example, counterexample ?? failure, options)).toBe('different');
    expect(verdictOn(example, counterexample ?? failure, {})).toBe('same');
    expect(search(example, {}, FEW_DATABASES).counterexample).toBeUndefined();
  });
});
