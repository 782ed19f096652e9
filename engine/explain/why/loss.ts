/** The rows that a query loses to UNKNOWN, and the NULLs behind that. */
import { conjunctsOf } from '../../plan/build.ts';
import { say, type Phrase } from '../../plan/phrase.ts';
import { nodesOf } from '../../plan/traverse.ts';
import type { Span } from '../../values/error.ts';
import { counted, numeral, plainText } from '../../values/wording.ts';
import type { Lost } from '../trace/follow.ts';
import { outerOf } from '../trace/rows.ts';
import { stagesOf } from '../trace/stage.ts';
import { droppedBy } from './decisions.ts';
import { causesOf } from './detail.ts';
import { eachOffered } from './drops.ts';
import type { Inquiry } from './inquiry.ts';
import type { Loss } from './model.ts';

const MOST_ASKED = 40;
const MOST_EFFORT = 200_000;

/** How many there are, and the first few of each node. A subquery's rows are not the query's. */
export function droppedAsUnknown(inquiry: Inquiry): { count: number; examples: Lost[] } {
  const examples: Lost[] = [];
  let count = 0;
  for (const stage of stagesOf(inquiry.trace.root).toReversed()) {
    const { node } = stage;
    if (node.kind !== 'filter' && !(node.kind === 'join' && node.type === 'inner')) continue;
    const before = count;
    stage.inputs.forEach((_, input) =>
      eachOffered(inquiry, [stage], input, ({ row, drop }) => {
        if (drop === 'UNKNOWN' && ++count - before <= MOST_ASKED) {
          examples.push({ kind: 'lost', at: stage, row });
        }
      }),
    );
  }
  return { count, examples };
}

function unknownPartsOf(inquiry: Inquiry, { at: { node }, row }: Lost): Span[] {
  if (node.kind !== 'filter') return node.span ? [node.span] : [];
  return conjunctsOf(node.condition)
    .filter((conjunct) => inquiry.test(conjunct, [row, ...outerOf(row)]) === 'UNKNOWN')
    .flatMap(({ span }) => span ?? node.span ?? []);
}

function soleClause(examples: readonly Lost[]): Span | undefined {
  const { node } = examples[0].at;
  if (node.kind !== 'filter' || examples.some(({ at }) => at.node !== node)) return undefined;
  // All of a view's nodes have the span of its name.
  const isInView = nodesOf(node.input).some(({ span }) => span?.start === node.span?.start);
  return isInView ? undefined : node.span;
}

export function lossOf(inquiry: Inquiry): Loss | undefined {
  if (inquiry.trace.error) return undefined;
  const { count, examples } = droppedAsUnknown(inquiry);
  if (count === 0) return undefined;
  const causes = new Map<string, Phrase>();
  const lastEffort = inquiry.effort + MOST_EFFORT;
  let asked = 0;
  while (asked < examples.length && inquiry.effort < lastEffort) {
    const { lines } = droppedBy(inquiry, examples[asked++]);
    for (const { cause } of lines.flatMap(causesOf)) causes.set(plainText(cause), cause);
  }
  const isAll = asked === count && causes.size <= 2;
  const [first, second] = causes.values();
  const also = second ? say`, or because ${second}` : [];
  const reason = first ? say`, ${isAll ? '' : 'for example '}because ${first}${also}` : [];
  const rows = counted(inquiry.trace.root.count, 'row');
  return {
    count,
    headline: say`${rows}. ${numeral(count)} ${count === 1 ? 'was' : 'were'} dropped as UNKNOWN${reason}.`,
    unknownParts: [...new Set(examples.flatMap((lost) => unknownPartsOf(inquiry, lost)))],
    clause: soleClause(examples),
  };
}
