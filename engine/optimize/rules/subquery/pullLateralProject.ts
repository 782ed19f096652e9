import { canFail } from '../../../facts/failure.ts';
import { isNullWhen } from '../../../facts/outcomes.ts';
import { passThrough } from '../../../plan/build.ts';
import { definitionsOf, emits, outputsOf, substitute } from '../../../plan/columns.ts';
import type { Expr } from '../../../plan/expression.ts';
import { emitsSide, pads, type AnyJoin } from '../../../plan/joins.ts';
import type { Project } from '../../../plan/node.ts';
import { say } from '../../../plan/phrase.ts';
import { expressionsOf, mapExpressions, partsOf } from '../../../plan/traverse.ts';
import type { Rule } from '../../rule.ts';
import { cannotFail } from '../guards.ts';
import { canInline } from '../shapes.ts';
import { isLateral } from './lateral.ts';

interface Match {
  readonly join: AnyJoin;
  readonly project: Project;
}

/** Those that would give a value for a padded row. */
function unpadded({ join, project }: Match, exprs: readonly Expr[]): Expr[] {
  if (!pads(join, 'right')) return [];
  return exprs.filter((expr) => !isNullWhen(expr, (column) => emits(project.input, column)));
}

/** Above a left join, `1 AS found` would be 1 for rows without a match too, where it must be NULL. */
export const pullLateralProject: Rule<Match> = {
  id: 'pull-lateral-project',
  title: 'Projection above lateral join',
  summary:
    "Moves a lateral subquery's projection above the join, to lay bare the filter or aggregate under it.",
  housekeeping: true,
  matches(join) {
    if (!isLateral(join) || join.right.kind !== 'project') return [];
    return canInline(expressionsOf(join), definitionsOf(join.right.outputs))
      ? [{ join, project: join.right }]
      : [];
  },
  guards: [
    {
      id: 'null-when-padded',
      requires: 'each computed column is NULL for a padded row',
      protects: 'rows',
      violation(match) {
        const expr = unpadded(match, expressionsOf(match.project)).at(0);
        return expr && say`${expr} would not be NULL for a row without a match`;
      },
    },
    cannotFail((match) =>
      unpadded(
        match,
        expressionsOf(match.project)
          .flatMap((expr) => partsOf(expr))
          .filter(canFail),
      ),
    ),
  ],
  rewrite({ join, project }) {
    const definitions = definitionsOf(project.outputs);
    const input = mapExpressions({ ...join, right: project.input }, (expr) =>
      substitute(expr, definitions),
    );
    if (!emitsSide(join, 'right')) return input;
    return {
      ...project,
      input,
      outputs: [...outputsOf(join.left).map(passThrough), ...project.outputs],
    };
  },
  account: () => ({
    explanation: say`The subquery's select list is computed after the join instead.`,
    withheld: say`The subquery's select list did not move above its join`,
  }),
};
