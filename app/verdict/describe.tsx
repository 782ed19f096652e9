/** What a verdict's banner says of a run that has no results, on any tab. */
import type { ReactNode } from 'react';
import type { Options, Outcome, Problem } from '../../engine/protocol.ts';
import { LARGEST_BUDGET } from '../../engine/workbench/links/linkSchema.ts';
import { positionAt } from '../editor/position.ts';
import { editOptions } from '../store/edits.ts';
import type { Run } from '../store/playground.ts';
import { Button } from '../ui/Button.tsx';
import { excerpt } from '../ui/excerpt.ts';
import type { BannerContent } from './Banner.tsx';

const BUDGET_STEP = 10;

export function describeRun(
  run: Run,
  stop: () => void,
  runAgain: () => void,
): BannerContent | undefined {
  const again = <Button onClick={runAgain}>Run again</Button>;
  switch (run.status) {
    case 'slow':
      return {
        headline: 'Running…',
        detail: 'You can keep typing.',
        actions: <Button onClick={stop}>Stop</Button>,
      };
    case 'stopped':
      return { verdict: 'inconclusive', headline: 'You stopped this run.', actions: again };
    case 'failed':
      return {
        verdict: 'error',
        headline: 'The engine failed. Your text is safe.',
        detail: run.message,
        actions: again,
      };
    case 'running':
    case 'done':
      return undefined;
  }
}

/** `place` names the text, as in "the setup". */
export function describeError(
  { message, span }: Pick<Problem, 'message' | 'span'>,
  text: string,
  place: string,
  jumpTo: (offset: number) => void,
): BannerContent {
  const content = { verdict: 'error', headline: message } as const;
  if (!span) return { ...content, detail: `The error is in ${place}.` };

  const near = excerpt(text.slice(span.start, span.end), 60);
  const line = positionAt(text, span.start).lineNumber.toLocaleString('en-US');
  return {
    ...content,
    detail: (
      <>
        The error is on line {line} of {place}
        {near && (
          <>
            , at <code>{near}</code>
          </>
        )}
        .
      </>
    ),
    actions: <Button onClick={() => jumpTo(span.start)}>Go to error</Button>,
  };
}

/** Shown when a run was out of budget, and a larger one is to be had. */
export function RunLonger({
  outcomes,
  options,
}: {
  outcomes: readonly Outcome[];
  options: Options;
}): ReactNode {
  const budget = options.budget ?? 1;
  const longer = Math.min(budget * BUDGET_STEP, LARGEST_BUDGET);
  if (longer === budget || outcomes.every(({ status }) => status !== 'stopped')) return null;
  return (
    <Button
      title={`Run with ${longer} times the usual budget`}
      onClick={() => editOptions({ budget: longer })}
    >
      Run longer
    </Button>
  );
}
