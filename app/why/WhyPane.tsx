import { useCallback, useEffect, useRef, type ReactNode } from 'react';
import type {
  Explanation,
  NullSource,
  QueryPair,
  Question,
  Scenario,
  Span,
} from '../../engine/protocol.ts';
import { askEngine } from '../store/engine.ts';
import { isInLesson, usePlayground } from '../store/playground.ts';
import { highlightQuery } from '../store/pointing.ts';
import { useRequest } from '../store/useRequest.ts';
import { askWhy, markCells, seekCell, useWhy } from '../store/why.ts';
import { Button } from '../ui/Button.tsx';
import { Icon } from '../ui/Icon.tsx';
import { PanelHeader } from '../ui/PanelHeader.tsx';
import { ExplanationView } from './ExplanationView.tsx';
import styles from './Inspector.module.css';

const FIRST: Question = { kind: 'first' };

function highlight(span: Span | undefined, scenario: Scenario | undefined): void {
  if (usePlayground.getState().scenario.query === scenario?.query) {
    highlightQuery(span);
  }
}

/** While an explanation is on show, its NULLs are marked in the grid and in the query. */
function usePointing(explanation: Explanation | undefined, scenario: Scenario | undefined): void {
  useEffect(() => {
    if (!explanation) return undefined;
    const { cells, span } = explanation;
    markCells(cells);
    if (span) highlight(span, scenario);
    return () => {
      markCells([]);
      if (span && usePlayground.getState().highlight === span) highlight(undefined, scenario);
    };
  }, [explanation, scenario]);
}

interface WhyPaneProps {
  /** Names what stands under this pane, where it may be out of sight. */
  readonly below?: string;
  readonly scenario: Scenario;
  /** Asks about two queries, in place of the scenario's two plans. */
  readonly pair?: QueryPair;
  /** With nothing to explain, it stays and invites a question. Otherwise it takes no room. */
  readonly invites?: boolean;
}

/** Explains the row that the user picked, or else the one that most needs it. */
export function WhyPane({ scenario, pair, below, invites }: WhyPaneProps): ReactNode {
  const pane = useRef<HTMLElement>(null);
  const picked = useWhy((state) => state.question);
  const advice = useWhy(({ lead }) =>
    !pair && lead?.answer.scenario === scenario ? lead.advice : undefined,
  );
  // Advice speaks of fixes, which a lesson leaves to the student.
  const advises = usePlayground(({ view }) => !isInLesson(view));
  const question = picked ?? FIRST;
  const { value, error, status } = useRequest(
    useCallback(
      (signal: AbortSignal) =>
        askEngine(signal, (api) =>
          pair ? api.explainCompared(pair, question) : api.explain(scenario, question),
        ),
      [scenario, pair, question],
    ),
  );
  const isPending = status === 'pending';
  // A span may be of either query of a pair, so none is marked.
  const marked = pair ? undefined : scenario;
  usePointing(isPending ? undefined : value, marked);

  function goTo({ cell, span }: NullSource): void {
    if (cell) seekCell(cell);
    else highlight(span, marked);
  }

  if (!value && !error && !picked && !advice && !invites) return null;

  const tools = (
    <div className={styles.tools}>
      {below && (
        <Button
          variant="quiet"
          size="small"
          onClick={() => pane.current?.nextElementSibling?.scrollIntoView({ block: 'nearest' })}
        >
          {below} <Icon name="below" size={11} />
        </Button>
      )}
      {picked && (
        <Button variant="quiet" size="small" onClick={() => askWhy(undefined)}>
          Clear
        </Button>
      )}
    </div>
  );
  return (
    <section ref={pane} className={styles.why} aria-label="Why" aria-busy={isPending}>
      {value ? (
        <ExplanationView
          key={JSON.stringify(value.title)}
          explanation={value}
          onSource={goTo}
          tools={tools}
        />
      ) : (
        <PanelHeader title="Ask a row why" />
      )}
      {error && <p className={styles.hint}>This row could not be explained. {error}</p>}
      {advice && advises && !picked && <p className={styles.advice}>{advice}</p>}
      {!picked && !isPending && (
        <p className={styles.hint}>
          Click a row of a result to see why it is there. For a row of a table, click the question
          mark at its end in the Data panel.
        </p>
      )}
    </section>
  );
}
