import type { ReactNode } from 'react';
import type { Construct, PosedExercise } from '../../engine/protocol.ts';
import { CONSTRUCT_NAMES } from '../../engine/workbench/homework/questions.ts';
import { Prose } from '../lessons/Prose.tsx';

function demand(
  verb: string,
  type: Intl.ListFormatType,
  constructs: readonly Construct[] = [],
): string {
  const names = constructs.map((construct) => CONSTRUCT_NAMES[construct]);
  return names.length > 0
    ? ` ${verb} ${new Intl.ListFormat('en-GB', { type }).format(names)}.`
    : '';
}

/** The task, with the constructs that it demands or forbids. */
export function TaskText({ question }: { question: PosedExercise }): ReactNode {
  const { requires, forbids } = question.kind === undefined ? question : {};
  return (
    <>
      <Prose text={question.task} />
      {demand('Use', 'conjunction', requires)}
      {demand('Do not use', 'disjunction', forbids)}
    </>
  );
}
