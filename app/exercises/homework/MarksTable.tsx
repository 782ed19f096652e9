import { memo, useState, type ReactNode } from 'react';
import { shortened } from '../../../engine/base/wording.ts';
import type { ExerciseSet, Grade } from '../../../engine/protocol.ts';
import { countOf, type Mark, type MarkedRow } from '../../../engine/workbench/homework/marking.ts';
import { answerText, reasonFor } from '../../../engine/workbench/homework/wording.ts';
import { Icon } from '../../ui/Icon.tsx';
import { GradeView } from '../GradeView.tsx';
import { TaskText } from '../TaskText.tsx';
import styles from './Homework.module.css';

const LONGEST_ANSWER = 10_000;

const SIGNS = {
  right: <Icon name="check" />,
  'no counterexample found': (
    <>
      (<Icon name="check" size={11} />)
    </>
  ),
  wrong: <Icon name="close" />,
  'no answer': '–',
  'not marked': '?',
};

const OUTCOMES: Record<Grade['kind'], keyof typeof SIGNS> = {
  passed: 'right',
  broken: 'wrong',
  refused: 'wrong',
  unmarked: 'not marked',
};

function outcomeOf({ answer, grade }: Mark): keyof typeof SIGNS {
  const isUnproved =
    grade.kind === 'passed' && ['searched', 'bounded'].includes(grade.assurance.kind);
  if (isUnproved) return 'no counterexample found';
  return !answer && grade.kind === 'refused' ? 'no answer' : OUTCOMES[grade.kind];
}

export function MarksTable({
  set,
  rows,
}: {
  set: ExerciseSet;
  rows: readonly MarkedRow[];
}): ReactNode {
  const marked = rows.flatMap(({ marks }) => (marks ? [marks] : []));
  return (
    <>
      <p className={styles.legend}>
        {Object.entries(SIGNS).map(([outcome, sign]) => (
          <span key={outcome}>
            <span data-outcome={outcome}>{sign}</span> {outcome}
          </span>
        ))}
        <span>Press a mark to see the answer, and why.</span>
      </p>
      <table className={styles.marks} aria-label="Marks">
        <thead>
          <tr>
            <th scope="col">Student</th>
            {set.exercises.map(({ task }, at) => (
              <th key={at} scope="col" title={task}>
                {at + 1}
              </th>
            ))}
            <th scope="col">Total</th>
          </tr>
        </thead>
        {rows.map((row, index) => (
          <StudentRow key={`${index} ${row.file}`} set={set} row={row} />
        ))}
        <tfoot>
          <tr>
            <th scope="row">Right, of {marked.length}</th>
            {set.exercises.map((_, at) => (
              <td key={at}>
                {countOf(
                  'passed',
                  marked.map((marks) => marks[at]),
                )}
              </td>
            ))}
          </tr>
        </tfoot>
      </table>
    </>
  );
}

const StudentRow = memo(function StudentRow({ set, row }: { set: ExerciseSet; row: MarkedRow }) {
  const { student, file, notes, marks } = row;
  const [open, setOpen] = useState<number>();
  const width = set.exercises.length + 1;
  const shown = open === undefined ? undefined : marks?.at(open);
  return (
    <tbody>
      <tr>
        <th scope="row" title={file}>
          <bdi>{student}</bdi> {(notes.length > 0 || !student) && <small>{file}</small>}
          {notes.length > 0 && <p>{notes.join(' ')}</p>}
        </th>
        {marks?.map((mark, at) => (
          <td key={at}>
            <button
              type="button"
              data-outcome={outcomeOf(mark)}
              aria-label={`Exercise ${at + 1}: ${outcomeOf(mark)}`}
              aria-expanded={at === open}
              title={reasonFor(mark.grade)}
              onClick={() => setOpen(at === open ? undefined : at)}
            >
              {SIGNS[outcomeOf(mark)]}
            </button>
          </td>
        ))}
        {marks ? (
          <td>
            <strong>{countOf('passed', marks)}</strong>
            {countOf('unmarked', marks) > 0 && ` + ${countOf('unmarked', marks)}?`}
          </td>
        ) : (
          <td colSpan={width}>
            <small>left out</small>
          </td>
        )}
      </tr>
      {shown && open !== undefined && (
        <tr>
          <td colSpan={width + 1}>
            <div className={styles.details}>
              <p>
                <strong>Exercise {open + 1}.</strong> <TaskText question={set.exercises[open]} />
              </p>
              {shown.answer && <pre>{shortened(answerText(shown.answer), LONGEST_ANSWER)}</pre>}
              <GradeView grade={shown.grade} wrong="Wrong." />
            </div>
          </td>
        </tr>
      )}
    </tbody>
  );
});
