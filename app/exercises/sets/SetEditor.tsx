import { Fragment, useState, type ReactNode } from 'react';
import type { Exercise, ExerciseSet } from '../../../engine/protocol.ts';
import { writeSetFile } from '../../../engine/workbench/homework/files.ts';
import { encodeLink, LinkError } from '../../../engine/workbench/links/link.ts';
import { DialectSelect } from '../../dialects/DialectSelect.tsx';
import { CONTENTS } from '../../links/contents.ts';
import { CopyLink } from '../../links/CopyLink.tsx';
import { base } from '../../links/currentLink.ts';
import { newDraftId } from '../../store/drafts.ts';
import { openPage } from '../../store/navigation.ts';
import { useSaved } from '../../store/savedLessons.ts';
import {
  deleteSet,
  hasChangedSinceIssued,
  keepIssued,
  saveSet,
  type OwnSet,
} from '../../store/savedSets.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { download, fileStem } from '../../ui/download.ts';
import { excerpt } from '../../ui/excerpt.ts';
import { Notice } from '../../ui/Notice.tsx';
import { Segmented } from '../../ui/Segmented.tsx';
import { ExerciseFields } from './ExerciseFields.tsx';
import { asKind, KINDS } from './kinds.ts';
import { freshPage } from './pages.ts';
import styles from './SetEditor.module.css';
import { useReviews } from './useReviews.ts';

const EMPTY: ExerciseSet = { title: '', exercises: [KINDS.query.blank] };

const USES = [
  { value: 'practice', label: 'Practice' },
  { value: 'homework', label: 'Homework' },
] as const;

const ABOUT_USES = {
  practice: 'Students are graded on the spot, so the link holds the answers.',
  homework:
    'The link holds no answers, and students hand in a file. You need this set to mark with: it is saved in this browser as you type, and “Save as a file” keeps it safe.',
};

const LINK_CONTENTS = {
  practice: {
    caption: 'The link holds the answers',
    sentence: 'It holds every exercise, with its data and its answer.',
  },
  homework: CONTENTS.homework,
};

interface Removal {
  readonly exercise: Exercise;
  readonly index: number;
}

/** Without an id it makes a new set, which is saved from its first change on. */
export function SetEditor(props: Partial<OwnSet> & { onClose: () => void }): ReactNode {
  const [id, setId] = useState(() => props.id ?? newDraftId());
  const [set, setSet] = useState(props.set ?? EMPTY);
  const [removals, setRemovals] = useState<readonly Removal[]>([]);
  const isRefused = useSaved((state) => state.isRefused);
  const { title, dialect, exercises } = set;
  const use = set.isHomework ? 'homework' : 'practice';
  const { reviews, shared } = useReviews(set);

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
    if (shared?.kind === 'homework') keepIssued({ id, set });
    if (shared) return base.href + encodeLink(freshPage(shared));
    const faulty = reviews.findIndex((review) => review?.fault);
    throw new LinkError(
      faulty < 0
        ? 'The exercises are still being checked. Try again.'
        : `Exercise ${faulty + 1} is not ready. ${reviews[faulty]?.fault}`,
    );
  }

  function saveFile(): void {
    const file = new Blob([writeSetFile(set)], { type: 'application/json' });
    download(file, `${fileStem(title, 'exercises')}.with-answers.json`);
  }

  function addExercise(): void {
    const setup = exercises.flatMap((each) => ('setup' in each ? each.setup : [])).at(-1);
    edit({ exercises: [...exercises, asKind('query', { setup })] });
  }

  function remove(): void {
    const loss = set.isHomework ? ', but you will need its file to mark hand-ins' : '';
    if (!confirm(`Delete this set from this browser? Links to it will still work${loss}.`)) return;
    deleteSet(id);
    props.onClose();
  }

  const footer = (
    <div className={styles.footer}>
      <Button variant="quiet" onClick={remove}>
        Delete
      </Button>
      <Button onClick={saveFile}>Save as a file</Button>
      <Button disabled={!shared} onClick={() => shared && openPage(freshPage(shared))}>
        Try it
      </Button>
      <CopyLink label="Share as a link" link={link} contents={LINK_CONTENTS[use]} />
    </div>
  );
  return (
    <Dialog title="A set of exercises" wide onClose={props.onClose} footer={footer}>
      <div className={styles.form}>
        <div className={styles.use}>
          <Segmented
            label="Use"
            options={USES}
            value={use}
            onChange={(chosen) => edit({ isHomework: chosen === 'homework' || undefined })}
          />
          <p>{ABOUT_USES[use]}</p>
        </div>
        {hasChangedSinceIssued({ id, set }) && (
          <Notice tone="plain">
            The exercises have changed since you shared them. Students have the earlier version,
            which this browser keeps for marking.
          </Notice>
        )}
        {isRefused && (
          <Notice tone="warning">
            <strong>The browser’s storage is full or blocked.</strong> Keep this set by saving it as
            a file.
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
          <Fragment key={`${index} ${removals.length}`}>
            {removalAt(index)}
            <ExerciseFields
              number={index + 1}
              exercise={exercise}
              review={reviews.at(index)}
              onChange={(edited) => edit({ exercises: exercises.with(index, edited) })}
              onRemove={exercises.length > 1 ? () => removeExercise(index) : undefined}
            />
          </Fragment>
        ))}
        {removalAt(exercises.length)}
        <Button onClick={addExercise}>Add an exercise</Button>
      </div>
    </Dialog>
  );
}
