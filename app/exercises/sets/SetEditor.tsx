import { Fragment, useCallback, useState, type ReactNode } from 'react';
import { encodeLink, LinkError } from '../../../engine/workbench/links/link.ts';
import type { DialectName, Exercise, ExerciseSet } from '../../../engine/protocol.ts';
import { DialectSelect } from '../../dialects/DialectSelect.tsx';
import { CopyLink } from '../../links/CopyLink.tsx';
import { base } from '../../links/currentLink.ts';
import { searchQueue } from '../../search/useSearch.ts';
import { newDraftId } from '../../store/drafts.ts';
import { openPage } from '../../store/navigation.ts';
import { isBlank } from '../../store/playground.ts';
import { useRequest } from '../../store/useRequest.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { excerpt } from '../../ui/excerpt.ts';
import { Notice } from '../../ui/Notice.tsx';
import { ExerciseFields } from './ExerciseFields.tsx';
import { deleteSet, saveSet, useSaved, type OwnSet } from '../../store/savedLessons.ts';
import styles from './SetEditor.module.css';
import { practicePage } from '../../lessons/stages.ts';

const EMPTY: ExerciseSet = { title: '', exercises: [{ task: '', setup: '', answer: '' }] };

const LINK_CONTENTS = {
  caption: 'The link holds the answers',
  sentence: 'It holds every exercise, with its data and its answer.',
};

interface Removal {
  readonly exercise: Exercise;
  readonly index: number;
}

async function faultOf(
  exercise: Exercise,
  dialect: DialectName | undefined,
  signal: AbortSignal,
): Promise<string | undefined> {
  if (isBlank(exercise.task)) return 'It needs a task.';
  if (isBlank(exercise.answer)) return 'It needs a reference answer.';
  return searchQueue.call((api) => api.faultOf({ ...exercise, dialect }), { signal });
}

/** Without an id it makes a new set, which is saved from its first change on. */
export function SetEditor(props: Partial<OwnSet> & { onClose: () => void }): ReactNode {
  const [id, setId] = useState(() => props.id ?? newDraftId());
  const [set, setSet] = useState(props.set ?? EMPTY);
  const [removals, setRemovals] = useState<readonly Removal[]>([]);
  const isRefused = useSaved((state) => state.isRefused);
  const { title, dialect, exercises } = set;
  const { value, error, status } = useRequest(
    useCallback(
      (signal: AbortSignal) => Promise.all(exercises.map((each) => faultOf(each, dialect, signal))),
      [exercises, dialect],
    ),
  );
  const faults = value ?? exercises.map(() => error);
  const faulty = faults.findIndex((fault) => fault !== undefined);

  function edit(changes: Partial<ExerciseSet>): void {
    const edited = { ...set, ...changes };
    setSet(edited);
    setId(saveSet({ id, set }, edited));
  }

  function removeExercise(index: number): void {
    setRemovals([...removals, { exercise: exercises[index], index }]);
    edit({ exercises: exercises.toSpliced(index, 1) });
  }

  function restore({ exercise, index }: Removal): void {
    setRemovals(removals.slice(0, -1));
    edit({ exercises: exercises.toSpliced(index, 0, exercise) });
  }

  /** The latest removal is told of in the gap that it left. */
  function removalAt(index: number): ReactNode {
    const removal = removals.at(-1);
    if (removal?.index !== index) return null;
    const undo = (
      <Button size="small" onClick={() => restore(removal)}>
        Undo
      </Button>
    );
    return (
      <Notice tone="plain" actions={undo}>
        The exercise “{excerpt(removal.exercise.task, 60) || 'Untitled'}” was removed.
      </Notice>
    );
  }

  function link(): string {
    if (status === 'pending') {
      throw new LinkError('The exercises are still being checked. Try again.');
    }
    if (faulty >= 0) throw new LinkError(`Exercise ${faulty + 1} is not ready. ${faults[faulty]}`);
    return base.href + encodeLink(practicePage(set));
  }

  function remove(): void {
    if (!confirm('Delete this set from this browser? Links to it will still work.')) return;
    deleteSet(id);
    props.onClose();
  }

  const footer = (
    <>
      <Button variant="quiet" onClick={remove}>
        Delete
      </Button>
      <Button disabled={faulty >= 0} onClick={() => openPage(practicePage(set))}>
        Try it
      </Button>
      <CopyLink label="Share as a link" link={link} contents={LINK_CONTENTS} />
    </>
  );
  return (
    <Dialog title="A set of exercises" wide onClose={props.onClose} footer={footer}>
      <div className={styles.form}>
        <p>
          Any query that returns the same rows as your reference answer, on all the data that your
          tables allow, will pass. These are for practice, since the link holds the answers. The set
          is saved in this browser as you type.
        </p>
        {isRefused && (
          <Notice tone="warning">
            <strong>The browser’s storage is full or blocked.</strong> Keep this set by sharing it
            as a link.
          </Notice>
        )}
        <label>
          Title
          <input
            data-autofocus
            value={title}
            onChange={(event) => edit({ title: event.target.value })}
          />
        </label>
        <label>
          Dialect
          <DialectSelect value={dialect} onChange={(chosen) => edit({ dialect: chosen })} />
        </label>
        {exercises.map((exercise, index) => (
          <Fragment key={index}>
            {removalAt(index)}
            <ExerciseFields
              number={index + 1}
              exercise={exercise}
              fault={faults.at(index)}
              onChange={(edited) => edit({ exercises: exercises.with(index, edited) })}
              onRemove={exercises.length > 1 ? () => removeExercise(index) : undefined}
            />
          </Fragment>
        ))}
        {removalAt(exercises.length)}
        <Button
          onClick={() =>
            edit({
              exercises: [
                ...exercises,
                { task: '', setup: exercises.at(-1)?.setup ?? '', answer: '' },
              ],
            })
          }
        >
          Add an exercise
        </Button>
      </div>
    </Dialog>
  );
}
