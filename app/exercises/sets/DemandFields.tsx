import type { ReactNode } from 'react';
import type { Construct, QueryExercise } from '../../../engine/protocol.ts';
import { CONSTRUCT_NAMES } from '../../../engine/workbench/homework/questions.ts';
import { CONSTRUCTS } from '../../../engine/workbench/links/exerciseSchema.ts';
import { Button } from '../../ui/Button.tsx';
import { Icon } from '../../ui/Icon.tsx';
import styles from './SetEditor.module.css';

const LISTS = [
  { key: 'requires', prompt: 'Demand…', verb: 'Must use' },
  { key: 'forbids', prompt: 'Forbid…', verb: 'Must not use' },
] as const;

interface DemandFieldsProps {
  readonly exercise: QueryExercise;
  readonly onChange: (exercise: QueryExercise) => void;
}

/** The constructs that an answer must use, and those that it must not. */
export function DemandFields({ exercise, onChange }: DemandFieldsProps): ReactNode {
  const taken = LISTS.flatMap(({ key }) => exercise[key] ?? []);
  return (
    <div className={styles.tools}>
      {LISTS.map(({ key, prompt }) => (
        <select
          key={key}
          aria-label={prompt}
          value=""
          onChange={({ target }) =>
            onChange({ ...exercise, [key]: [...(exercise[key] ?? []), target.value as Construct] })
          }
        >
          <option value="">{prompt}</option>
          {CONSTRUCTS.filter((construct) => !taken.includes(construct)).map((construct) => (
            <option key={construct} value={construct}>
              {CONSTRUCT_NAMES[construct]}
            </option>
          ))}
        </select>
      ))}
      {LISTS.map(({ key, verb }) =>
        exercise[key]?.map((construct, at, all) => (
          <Button
            key={construct}
            size="small"
            title="Take this away"
            onClick={() => onChange({ ...exercise, [key]: all.toSpliced(at, 1) })}
          >
            {verb} {CONSTRUCT_NAMES[construct]} <Icon name="close" size={11} />
          </Button>
        )),
      )}
    </div>
  );
}
