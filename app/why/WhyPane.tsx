import { useCallback, useEffect, type ReactNode } from 'react';
import type { Scenario } from '../../engine/database/report.ts';
import type { Explanation, NullSource, Question } from '../../engine/explain/why/model.ts';
import type { Span } from '../../engine/values/error.ts';
import { usePlayground } from '../store/playground.ts';
import { askWhy, useWhy } from '../store/why.ts';
import { Button } from '../ui/Button.tsx';
import { PanelHeader } from '../ui/PanelHeader.tsx';
import { ExplanationView } from './ExplanationView.tsx';
import styles from './Inspector.module.css';
import { useAsked } from './useAsked.ts';

const FIRST: Question = { kind: 'first' };

function highlight(span: Span | undefined, { query }: Scenario): void {
  if (usePlayground.getState().scenario.query === query)
    usePlayground.setState({ highlight: span });
}

/** While an explanation is on show, its NULLs are marked in the grid and in the query. */
function usePointing(explanation: Explanation | undefined, scenario: Scenario): void {
  useEffect(() => {
    if (!explanation) return undefined;
    const { cells, span } = explanation;
    useWhy.setState({ cells });
    if (span) highlight(span, scenario);
    return () => {
      useWhy.setState({ cells: [] });
      if (span && usePlayground.getState().highlight === span) highlight(undefined, scenario);
    };
  }, [explanation, scenario]);
}

/** Explains the row that the user picked, or else the one that most needs it. */
export function WhyPane({ scenario }: { scenario: Scenario }): ReactNode {
  const picked = useWhy((state) => state.question);
  const advice = useWhy(({ lead }) =>
    lead?.answer.scenario === scenario ? lead.advice : undefined,
  );
  const question = picked ?? FIRST;
  const { value, error, isPending } = useAsked<Explanation>(
    useCallback((api) => api.explain(scenario, question), [scenario, question]),
  );
  usePointing(isPending ? undefined : value, scenario);

  function goTo({ cell, span }: NullSource): void {
    if (cell) useWhy.setState({ sought: { ...cell } });
    else highlight(span, scenario);
  }

  const back = picked && (
    <Button variant="quiet" size="small" onClick={() => askWhy(undefined)}>
      Clear
    </Button>
  );
  return (
    <section className={styles.why} aria-label="Why" aria-busy={isPending}>
      {value ? (
        <ExplanationView
          key={JSON.stringify(value.title)}
          explanation={value}
          onSource={goTo}
          tools={back}
        />
      ) : (
        <PanelHeader title="Ask a row why" />
      )}
      {error && <p className={styles.hint}>This row could not be explained. {error}</p>}
      {advice && !picked && <p className={styles.advice}>{advice}</p>}
      {!picked && !isPending && (
        <p className={styles.hint}>
          Click a row of a result to see why it is there. For a row of a table, click the question
          mark at its end in the Data panel.
        </p>
      )}
    </section>
  );
}
