import { useId, useState, type ReactNode } from 'react';
import { shortened } from '../../../engine/base/wording.ts';
import type { Homework } from '../../../engine/protocol.ts';
import { writeHandIn } from '../../../engine/workbench/homework/files.ts';
import { answerTo } from '../../../engine/workbench/homework/questions.ts';
import { answerText } from '../../../engine/workbench/homework/wording.ts';
import { isBlank } from '../../store/playground.ts';
import { progressOf, recordStudentName, studentName, useSaved } from '../../store/savedLessons.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { download, fileStem } from '../../ui/download.ts';
import { Passed } from '../Passed.tsx';
import { homeworkIds } from '../sets/pages.ts';
import styles from './Homework.module.css';

const LONGEST_ANSWER = 160;

export function HandInButton({ set, isPrimary }: { set: Homework; isPrimary: boolean }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button variant={isPrimary ? 'primary' : 'outline'} onClick={() => setOpen(true)}>
        Hand in
      </Button>
      {isOpen && <HandInDialog set={set} onClose={() => setOpen(false)} />}
    </>
  );
}

function HandInDialog({ set, onClose }: { set: Homework; onClose: () => void }): ReactNode {
  useSaved();
  const formId = useId();
  const [savedAs, setSavedAs] = useState<string>();
  const student = studentName();
  const attempts = homeworkIds(set).map(progressOf);

  function save(): void {
    const name = `${fileStem(`${student} ${set.title}`, 'homework')}.hand-in.json`;
    const text = writeHandIn(set, student, attempts, new Date());
    download(new Blob([text], { type: 'application/json' }), name);
    setSavedAs(name);
  }

  const footer = (
    <Button type="submit" form={formId} variant="primary" disabled={isBlank(student)}>
      Save my hand-in
    </Button>
  );
  return (
    <Dialog title="Hand in" onClose={onClose} footer={footer}>
      <form
        id={formId}
        className={styles.handIn}
        onSubmit={(event) => {
          event.preventDefault();
          save();
        }}
      >
        <p>
          This saves your name and answers as one file, for you to give to your lecturer. Nothing is
          sent.
        </p>
        <label>
          Your name, and your student number if you have one
          <input
            data-autofocus
            autoComplete="name"
            value={student}
            onChange={({ target }) => recordStudentName(target.value)}
          />
        </label>
        <ol aria-label="Your answers">
          {set.exercises.map((question, at) => {
            const answer = answerTo(question, attempts[at]);
            if (!answer) {
              return (
                <li key={at} className={styles.unanswered}>
                  No answer yet
                </li>
              );
            }
            return (
              <li key={at}>
                {answer.setup ? (
                  'The rows that you typed'
                ) : (
                  <code>{shortened(answerText(answer), LONGEST_ANSWER)}</code>
                )}
              </li>
            );
          })}
        </ol>
        <div role="status">
          {savedAs && <Passed title="Saved.">Give your lecturer the file {savedAs}.</Passed>}
        </div>
      </form>
    </Dialog>
  );
}
