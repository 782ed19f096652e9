/** What a lecturer fills in for each kind of exercise. */
import type { Exercise, ExerciseKind } from '../../../engine/protocol.ts';

type KeysOf<Union> = Union extends unknown ? keyof Union : never;

export interface Field {
  readonly key: Exclude<KeysOf<Exercise>, 'kind' | 'requires' | 'forbids'>;
  readonly label: string;
  readonly example?: string;
  /** `lines` is SQL of which each line is an item of a list. */
  readonly form: 'prose' | 'sql' | 'lines';
}

interface Kind {
  readonly name: string;
  readonly blank: Exercise;
  readonly fields: readonly Field[];
}

const task = (example: string): Field[] => [
  { key: 'task', label: 'Task', form: 'prose', example },
  { key: 'hint', label: 'Hint (optional)', form: 'prose' },
];
const sql = (key: Field['key'], label: string, example = 'SELECT …'): Field => ({
  key,
  label,
  example,
  form: 'sql',
});
const TABLES = sql('setup', 'Tables', 'CREATE TABLE and INSERT statements');

export const KINDS: Record<ExerciseKind, Kind> = {
  query: {
    name: 'Write a query',
    blank: { task: '', setup: '', answer: '' },
    fields: [
      ...task('List the `name` of everyone with no city.'),
      TABLES,
      sql('answer', 'Reference answer'),
    ],
  },
  data: {
    name: 'Find data that parts two queries',
    blank: { kind: 'data', task: '', setup: '', left: '', right: '' },
    fields: [
      ...task('Find data on which these two differ.'),
      sql('left', 'Query A'),
      sql('right', 'Query B'),
      TABLES,
    ],
  },
  rows: {
    name: 'Predict the rows',
    blank: { kind: 'rows', task: '', setup: '', query: '' },
    fields: [...task('What does this query return?'), TABLES, sql('query', 'Query')],
  },
  nullable: {
    name: 'Predict which columns may be NULL',
    blank: { kind: 'nullable', task: '', setup: '', query: '' },
    fields: [
      ...task('Which columns must the application check for NULL?'),
      TABLES,
      sql('query', 'Query'),
    ],
  },
  guards: {
    name: 'Choose a rule’s guards',
    blank: { kind: 'guards', task: '', given: [], from: '', to: '', choices: [] },
    fields: [
      ...task('When may an optimizer do this?'),
      sql('from', 'Rewrite from', 'x = x'),
      sql('to', 'To', 'TRUE'),
      { key: 'given', label: 'For any (one a line)', form: 'lines', example: 'x integer' },
      {
        key: 'choices',
        label: 'Guards to choose from (one a line)',
        form: 'lines',
        example: 'x never null\nunknown as false',
      },
    ],
  },
};

export type Filled = Partial<Record<Field['key'], string | readonly string[]>>;

export function textIn(exercise: Filled, { key }: Field): string {
  const value = exercise[key] ?? '';
  return typeof value === 'string' ? value : value.join('\n');
}

export function withText(exercise: Exercise, { key, form }: Field, text: string): Exercise {
  return { ...exercise, [key]: form === 'lines' ? text.split('\n') : text };
}

/** Keeps only the fields of the new kind, so that no reference answer stays behind unseen. */
export function asKind(kind: ExerciseKind, filled: Filled): Exercise {
  const { blank, fields } = KINDS[kind];
  const kept = fields.filter(({ key }) => filled[key] !== undefined);
  return kept.reduce((exercise, field) => withText(exercise, field, textIn(filled, field)), blank);
}
