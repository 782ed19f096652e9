import { useCallback, type ReactNode } from 'react';
import type { PastedPlans, StageChoice } from '../../engine/protocol.ts';
import { Columns } from '../layout/Columns.tsx';
import { useIsNarrow } from '../layout/useIsNarrow.ts';
import { engineQueue } from '../store/engine.ts';
import { useKeptState } from '../store/keptState.ts';
import { isBlank } from '../store/playground.ts';
import { useRequest } from '../store/useRequest.ts';
import { Button } from '../ui/Button.tsx';
import { ErrorBoundary } from '../ui/ErrorBoundary.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Pane } from '../ui/Pane.tsx';
import { Placeholder } from '../ui/Placeholder.tsx';
import { EXAMPLES } from './examples.ts';
import styles from './PastePlan.module.css';
import { PlanInput } from './PlanInput.tsx';
import { PlanOutput } from './PlanOutput.tsx';
import { editPastedTexts, usePastedTexts, useStageChoice } from '../store/pastedPlans.ts';

/** The worker's report, with what it was asked. */
interface Answer {
  readonly plans: PastedPlans;
  readonly texts: readonly string[];
  readonly stage: StageChoice;
}

/** The "Paste a plan" tab. */
export default function PastePlan(): ReactNode {
  const texts = usePastedTexts();
  const stage = useStageChoice();
  const isNarrow = useIsNarrow();
  const ask = useCallback(
    async (signal: AbortSignal): Promise<Answer> => {
      const filled = texts.filter((text) => !isBlank(text));
      const plans = await engineQueue.call((api) => api.reportPlans(filled, stage), { signal });
      return { plans, texts, stage };
    },
    [texts, stage],
  );
  const { value: answer, error } = useRequest(ask);
  const inputs = <Inputs texts={texts} answer={answer} />;
  const output = (
    <Pane label="Pasted plan">
      <ErrorBoundary what="This plan" resetKey={answer}>
        {texts.every(isBlank) ? <Welcome /> : <Outcome answer={answer} error={error} />}
      </ErrorBoundary>
    </Pane>
  );
  if (isNarrow) {
    return (
      <div className={styles.stacked}>
        {inputs}
        {output}
      </div>
    );
  }
  return <Columns inputs={inputs} outputs={output} />;
}

function Inputs({ texts, answer }: { texts: readonly string[]; answer?: Answer }): ReactNode {
  const quiet = { variant: 'quiet', size: 'small' } as const;
  const isComparing = texts.length > 1;
  const [removed, setRemoved] = useKeptState('removed plan', '');
  const canRestore = !isComparing && !isBlank(removed);

  function removeSecond(): void {
    setRemoved(texts[1]);
    editPastedTexts([texts[0]]);
  }

  const undo = (
    <Button size="small" onClick={() => editPastedTexts([texts[0], removed])}>
      Undo
    </Button>
  );
  // Blank boxes are not sent, so they have no reading.
  const readings = [...(answer?.plans.readings ?? [])];
  const byBox = answer?.texts.map((text) => (isBlank(text) ? undefined : readings.shift()));
  return (
    <div className={styles.inputs} data-removed={canRestore}>
      {texts.map((text, index) => (
        <PlanInput
          key={index}
          title={isComparing ? ['First plan', 'Second plan'][index] : 'EXPLAIN output'}
          text={text}
          reading={byBox?.[index]}
          onChange={(edited) => editPastedTexts(texts.with(index, edited))}
        >
          {index === 0 && (
            <Button
              {...quiet}
              onClick={() => editPastedTexts(isComparing ? texts.toReversed() : [text, ''])}
            >
              {isComparing ? 'Swap' : 'Compare with another'}
            </Button>
          )}
          {index === 1 && (
            <Button {...quiet} onClick={removeSecond}>
              Remove
            </Button>
          )}
        </PlanInput>
      ))}
      {canRestore && (
        <Notice tone="plain" actions={undo} onDismiss={() => setRemoved('')}>
          The second plan was removed.
        </Notice>
      )}
    </div>
  );
}

function Outcome({ answer, error }: { answer?: Answer; error?: string }): ReactNode {
  if (error) {
    return (
      <Placeholder role="alert" title="The plan could not be drawn">
        <p>{error}</p>
      </Placeholder>
    );
  }
  if (!answer) return null;
  if (answer.plans.readings.every((reading) => reading.ok)) return <PlanOutput {...answer} />;
  return (
    <Placeholder title="No tree yet">
      <p>
        A plan is drawn only when all of it can be read. The message under the text names the line.
      </p>
    </Placeholder>
  );
}

function Welcome(): ReactNode {
  return (
    <Placeholder title="Paste a plan to see it as a tree">
      <p>
        It may come from PostgreSQL, MySQL, DuckDB, DataFusion, Spark, Presto, Trino or SQLite, as
        text, JSON or boxes, with the shell’s frame and prompts. Nothing leaves your browser.
      </p>
      <p>Or try an example:</p>
      <div className={styles.examples}>
        {EXAMPLES.map(({ title, texts }) => (
          <Button key={title} onClick={() => editPastedTexts(texts)}>
            {title}
          </Button>
        ))}
      </div>
    </Placeholder>
  );
}
