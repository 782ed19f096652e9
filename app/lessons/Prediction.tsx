import type { ReactNode } from 'react';
import { counted } from '../../engine/base/wording.ts';
import { usePlayground } from '../store/playground.ts';
import { askWhy } from '../store/why.ts';
import { Button } from '../ui/Button.tsx';
import { CellValue } from '../ui/CellValue.tsx';
import { Icon } from '../ui/Icon.tsx';
import { TruthPill } from '../ui/TruthPill.tsx';
import { scenarioOf, type Lesson } from './lesson.ts';
import styles from './Lessons.module.css';
import { Prose } from './Prose.tsx';
import { loadScenario, pickRows } from './stages.ts';
import { truthOf, useOutcome } from './useOutcome.ts';

interface StageProps {
  readonly lesson: Lesson;
}

export function PredictStage({ lesson }: StageProps): ReactNode {
  const picks = usePlayground(({ view }) => view.lesson?.picks) ?? [];
  const { outcome, error } = useOutcome(lesson.setup, lesson.candidates.query);
  const { given } = lesson.candidates;
  const toggle = (row: number): void =>
    pickRows(lesson, picks.includes(row) ? picks.filter((each) => each !== row) : [...picks, row]);
  return (
    <>
      <fieldset className={styles.choices}>
        <legend>Which rows come back?</legend>
        <p className={styles.muted}>{error ?? 'Tick each one that you expect. It may be none.'}</p>
        {outcome?.rows.map((row, index) => (
          <label key={index}>
            <input type="checkbox" checked={picks.includes(index)} onChange={() => toggle(index)} />
            {row.slice(0, given).map((cell, column) => (
              <span key={column}>
                <small>{outcome.columns[column].name}</small>{' '}
                <CellValue cell={cell} type={outcome.columns[column].type} />{' '}
              </span>
            ))}
          </label>
        ))}
      </fieldset>
      <EditedNote lesson={lesson} />
    </>
  );
}

export function RevealStage({ lesson }: StageProps): ReactNode {
  const picks = usePlayground(({ view }) => view.lesson?.picks);
  return (
    <>
      <TruthRows lesson={lesson} setup={lesson.setup} picks={picks} />
      <EditedNote lesson={lesson} />
      {lesson.explanation.map((text) => (
        <p key={text}>
          <Prose text={text} />
        </p>
      ))}
    </>
  );
}

function EditedNote({ lesson }: StageProps): ReactNode {
  const { setup, query } = usePlayground((state) => state.scenario);
  if (setup === lesson.setup && query === lesson.query) return null;
  return (
    <p className={styles.note}>
      You have changed the query or the data. These rows are about the lesson’s own.{' '}
      <Button size="small" onClick={() => loadScenario(scenarioOf(lesson))}>
        Reset
      </Button>
    </p>
  );
}

interface TruthRowsProps extends StageProps {
  readonly setup: string;
  /** The rows that the student expected, if they were asked. */
  readonly picks?: readonly number[];
}

/** Each row that might come back, with what the engine makes of its condition. */
export function TruthRows({ lesson, setup, picks }: TruthRowsProps): ReactNode {
  const { query, table } = lesson.candidates;
  const { outcome, error } = useOutcome(setup, query);
  // A changed table may join to more rows than it has.
  const isAskable = usePlayground(({ scenario }) => scenario.setup === lesson.setup);
  if (!outcome) return error && <p className={styles.muted}>{error}</p>;

  const truths = outcome.rows.map((row) => truthOf(row.at(-1)));
  const isMistaken = (row: number): boolean => picks?.includes(row) !== (truths[row] === 'TRUE');
  const mistakes = truths.filter((_, row) => isMistaken(row)).length;
  const kept = truths.filter((truth) => truth === 'TRUE').length;
  return (
    <>
      <h3>
        The query {lesson.options?.bugs ? 'should return' : 'returns'}{' '}
        {kept === 0 ? 'no rows' : counted(kept, 'row')}.{' '}
        {picks && (mistakes === 0 ? 'You were right.' : `You misjudged ${mistakes}.`)}
      </h3>
      <div className={styles.scroller} tabIndex={0}>
        <table className={styles.table} aria-label="Row by row">
          <thead>
            <tr>
              {outcome.columns.map(({ name }) => (
                <th key={name} scope="col">
                  {name}
                </th>
              ))}
              {picks && <th scope="col">you said</th>}
            </tr>
          </thead>
          <tbody>
            {outcome.rows.map((row, index) => (
              <tr key={index}>
                {row.slice(0, -1).map((cell, column) => (
                  <td key={column}>
                    <CellValue cell={cell} type={outcome.columns[column].type} />
                  </td>
                ))}
                <td>
                  <TruthPill truth={truths[index]} />
                  {table && isAskable && (
                    <button
                      type="button"
                      className={styles.why}
                      aria-label={`Why is ${row[0]} ${truths[index]}?`}
                      onClick={() => explainRow(table, index)}
                    >
                      why?
                    </button>
                  )}
                </td>
                {picks && (
                  <td className={isMistaken(index) ? styles.mistaken : undefined}>
                    {picks.includes(index) ? 'in' : 'out'}{' '}
                    <Icon name={isMistaken(index) ? 'close' : 'check'} size={11} />
                    <span className="visually-hidden">{isMistaken(index) ? 'wrong' : 'right'}</span>
                  </td>
                )}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </>
  );
}

function explainRow(table: string, row: number): void {
  askWhy({ kind: 'input', table, row });
  document.querySelector('[aria-label="Why"]')?.scrollIntoView({ block: 'nearest' });
}
