/** Finds the "never NULL" claim that a step relied on, and the first NULL that proves it false. */
import { compilePlan, type Observer } from '../execute/run.ts';
import { reasonsFor } from '../facts/fact.ts';
import type { Trial } from '../judge/trial.ts';
import type { Claim, Step } from '../optimize/driver.ts';
import { ref } from '../plan/build.ts';
import { outputsOf, readsOnlyFrom } from '../plan/columns.ts';
import type { Plan } from '../plan/node.ts';
import { code, say, type Phrase } from '../plan/phrase.ts';
import { titleOf } from '../plan/printNode.ts';
import { inputsOf } from '../plan/traverse.ts';
import { toSqlLiteral } from '../types/literals.ts';
import type { BrokenClaim } from './view.ts';

const MOST_CLAIMS = 20;
const MOST_CELLS = 6;

function firstBreach(
  { node, expr }: Claim,
  plan: Plan,
  { data, budget }: Trial,
): Phrase | undefined {
  const source = inputsOf(node).find((input) => readsOnlyFrom(expr, input));
  let breach: Phrase | undefined;
  const observer: Observer = (each, read) => {
    if (each.id !== source?.id) return undefined;
    const value = read(expr);
    const columns = outputsOf(each).slice(0, MOST_CELLS);
    const cells = columns.map((column) => read(ref(column)));
    let runs = 0;
    return {
      start: () => runs++,
      row() {
        if (breach || value() !== null) return;
        const shown = columns
          .map(({ name, type }, i) => `${name} = ${toSqlLiteral(cells[i](), type)}`)
          .join(', ');
        // The work table holds what the round before it produced.
        const maker =
          each.kind === 'workTable'
            ? `Iteration ${runs - 1} of the recursion`
            : `The ${titleOf(each)}`;
        breach = shown
          ? say`${maker} produced the row ${code(`(${shown})`)}, the first for which ${expr} is NULL.`
          : say`On this data, ${expr} is NULL.`;
      },
    };
  };
  if (source) compilePlan(plan, { observer, fuses: false })(data, budget);
  return breach;
}

export function brokenClaim(trial: Trial): BrokenClaim | undefined {
  const { steps, culprit, settings } = trial;
  const bugs = settings.bugs.filter((bug) => bug.nullability);
  if (bugs.length === 0) return undefined;
  const relying: readonly Step[] = culprit === null ? steps : [steps[culprit]];
  const claims = relying.flatMap(({ claims: made, before }) =>
    made.map((claim) => ({ claim, before })),
  );
  for (const { claim, before } of claims.slice(0, MOST_CLAIMS)) {
    const breach = firstBreach(claim, before, trial);
    const remarks = bugs.flatMap(({ onBrokenClaim }) =>
      onBrokenClaim ? [` ${onBrokenClaim}`] : [],
    );
    if (breach) {
      return { reasons: reasonsFor(claim.expr, claim.fact), breach: [...breach, ...remarks] };
    }
  }
  return undefined;
}
