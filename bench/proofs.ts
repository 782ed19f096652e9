/** How long the solver takes over a pair, with the search off. */
import { planOf } from '../engine/database/counterexample.ts';
import { prepare } from '../engine/database/prepare.ts';
import { againstStep, type Contest } from '../engine/judge/judge.ts';
import { optimize } from '../engine/optimize/driver.ts';
import { loadZ3 } from '../engine/prove/loadZ3.ts';
import { prove } from '../engine/prove/prove.ts';
import { runSetup, type Setup } from '../engine/statements/setup.ts';
import { GOLDEN_CASES, GOLDEN_SETUP } from '../engine/testing/golden/cases.ts';
import { PAIRS } from '../engine/testing/pairs.ts';
import { median, report } from './measure.ts';

const TARGET_MS = 500;

interface Problem {
  readonly setup: Setup;
  readonly contest: Contest;
}

/** Each golden example on which a rule fires, against its optimized plan. */
function rewrites(): Problem[] {
  const setup = GOLDEN_SETUP;
  return Object.values(GOLDEN_CASES)
    .flat()
    .filter(({ fires }) => fires)
    .map(({ sql }) => {
      const { plan, settings } = prepare(setup, sql, {}, []);
      return { setup, contest: againstStep(plan, optimize(plan, settings).steps.at(-1)) };
    });
}

/** These were written to be hard: they need many rows, rare values or an open order. */
function searchPairs(): Problem[] {
  return PAIRS.map(({ schema, left, right }) => {
    const setup = runSetup(schema);
    return { setup, contest: { left: planOf(setup, left), right: planOf(setup, right) } };
  });
}

const z3 = await loadZ3();

function measure(problems: readonly Problem[]): Record<string, number> {
  const verdicts = { proved: 0, bounded: 0, different: 0, unknown: 0 };
  const times = problems.map(({ setup, contest }) => {
    const start = performance.now();
    verdicts[prove(z3, setup, contest).verdict]++;
    return Math.round(performance.now() - start);
  });
  return { ...verdicts, medianMs: median(times), slowestMs: Math.max(...times) };
}

const measured = { rewrites: measure(rewrites()), "the search's pairs": measure(searchPairs()) };
console.table(measured);
report('The median proof of a rewrite', measured.rewrites.medianMs, TARGET_MS, ' ms');
