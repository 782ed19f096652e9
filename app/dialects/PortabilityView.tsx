import { useCallback, type ReactNode } from 'react';
import type { Portability, Span } from '../../engine/protocol.ts';
import { askEngine } from '../store/engine.ts';
import { usePlayground } from '../store/playground.ts';
import { highlightQuery, jumpTo } from '../store/pointing.ts';
import { useRequest } from '../store/useRequest.ts';
import { Button } from '../ui/Button.tsx';
import { excerpt } from '../ui/excerpt.ts';
import { AnswerCard } from './AnswerCard.tsx';
import styles from './Portability.module.css';

/** The query's answer in each dialect. `onPoint` comes before the page points at a line of it. */
export function PortabilityView({ onPoint }: { onPoint?: () => void }): ReactNode {
  const scenario = usePlayground((state) => state.scenario);
  const { value, error } = useRequest(
    useCallback(
      (signal: AbortSignal) => askEngine<Portability>(signal, (api) => api.portability(scenario)),
      [scenario],
    ),
  );
  const lineOf = ({ start }: Span): number => scenario.query.slice(0, start).split('\n').length;

  function pointAt(span: Span): void {
    onPoint?.();
    highlightQuery(span);
    jumpTo('query', span.start);
  }

  return (
    <div className={styles.body}>
      <p className={styles.headline} role="status">
        {error === undefined
          ? (value?.headline ?? 'Running the query in four dialects…')
          : `The setup must load first. ${error}`}
      </p>
      {value && value.partings.length > 0 && (
        <ul className={styles.partings} aria-label="What parts them">
          {value.partings.map(({ sql, span, sentence }, index) => (
            <li key={index}>
              <span>
                <code>{excerpt(sql, 80)}</code> {sentence}
              </span>
              <Button size="small" onClick={() => pointAt(span)}>
                Show line {lineOf(span)}
              </Button>
            </li>
          ))}
        </ul>
      )}
      {value && (
        <>
          <div className={styles.answers}>
            {value.answers.map((answer, index) => (
              <AnswerCard
                key={answer.dialect}
                answer={answer}
                scenario={scenario}
                isOwn={index === 0}
              />
            ))}
          </div>
          <p className={styles.muted}>
            A column marked ? may be NULL. These answers are nullscope’s imitations, which accept
            some SQL that the engines refuse. A real engine can confirm its own, but MySQL does not
            run in a browser.
          </p>
        </>
      )}
    </div>
  );
}
