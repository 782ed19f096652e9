import { definitionsOf, substitute } from '../../../plan/columns.ts';
import type { Project } from '../../../plan/node.ts';
import { say } from '../../../plan/phrase.ts';
import { expressionsOf } from '../../../plan/traverse.ts';
import type { Rule } from '../../rule.ts';
import { canInline } from '../shapes.ts';

export const mergeProjections: Rule<{ upper: Project; lower: Project }> = {
  id: 'merge-projections',
  title: 'Merge projections',
  summary: 'Makes one projection of two that follow each other.',
  housekeeping: true,
  matches(upper) {
    if (upper.kind !== 'project' || upper.input.kind !== 'project') return [];
    const lower = upper.input;
    return canInline(expressionsOf(upper), definitionsOf(lower.outputs)) ? [{ upper, lower }] : [];
  },
  guards: [],
  rewrite({ upper, lower }) {
    const definitions = definitionsOf(lower.outputs);
    const outputs = upper.outputs.map(({ column, expr }) => ({
      column,
      expr: substitute(expr, definitions),
    }));
    return { ...upper, input: lower.input, outputs };
  },
  account: () => ({ explanation: say`Two projections in a row become one.` }),
};
