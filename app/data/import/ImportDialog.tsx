import { useCallback, useState, type ReactNode } from 'react';
import type { ImportType } from '../../../engine/protocol.ts';
import { checkLimit } from '../../../engine/base/limits.ts';
import { counted } from '../../../engine/base/wording.ts';
import { engine, engineQueue } from '../../store/engine.ts';
import { usePlayground } from '../../store/playground.ts';
import { useRequest } from '../../store/useRequest.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import fields from '../fields.module.css';
import type { SetupEdits } from '../useSetupEdits.ts';
import styles from './Import.module.css';
import { PreviewTable } from './PreviewTable.tsx';
import { Doubts, Settings } from './Questions.tsx';
import { suggestTableName } from './tableName.ts';

interface ImportDialogProps {
  readonly source: string | File;
  readonly edits: SetupEdits;
  readonly onDone: (table: string) => void;
  readonly onClose: () => void;
}

/** The answers that decide what the columns are, and so void the chosen types. */
const LAYOUT_QUESTIONS = ['delimiter', 'header'];
const MOST_BYTES_A_CHARACTER = 3;

async function contentOf(source: string | File): Promise<string | Uint8Array> {
  if (typeof source === 'string') return source;
  checkLimit('scriptCharacters', source.size / MOST_BYTES_A_CHARACTER);
  return new Uint8Array(await source.arrayBuffer());
}

export default function ImportDialog({
  source,
  edits,
  onDone,
  onClose,
}: ImportDialogProps): ReactNode {
  const [answers, setAnswers] = useState<ReadonlyMap<string, string>>(new Map());
  const [types, setTypes] = useState<ReadonlyMap<number, ImportType>>(new Map());
  const [name, setName] = useState(() => suggestTableName(source));
  const options = usePlayground(({ scenario }) => scenario.options);
  const [refusal, setRefusal] = useState<string>();

  const request = useRequest(
    useCallback(
      async (signal: AbortSignal) => {
        const content = await contentOf(source);
        return engineQueue.call((api) => api.previewImport(content, { answers, types }), {
          signal,
        });
      },
      [source, answers, types],
    ),
  );
  const preview = request.error ? { error: request.error } : request.value;
  const isStale = request.status === 'pending';

  function onAnswer(id: string, answer: string): void {
    setAnswers(new Map(answers).set(id, answer));
    if (LAYOUT_QUESTIONS.includes(id)) setTypes(new Map());
  }

  async function add(): Promise<void> {
    const table = name.trim();
    const reason = await edits.apply(async (setup) =>
      engine.addImport(setup, table, await contentOf(source), { answers, types }, options),
    );
    setRefusal(reason);
    if (reason === undefined) onDone(table);
  }

  const { table, questions, warnings } =
    preview && 'table' in preview ? preview : { table: preview, questions: [], warnings: [] };
  const rowCount = table && 'rowCount' in table ? table.rowCount : undefined;
  const error = table && 'error' in table ? table.error : refusal;
  const footer = (
    <form
      className={styles.submit}
      onSubmit={(event) => {
        event.preventDefault();
        void add();
      }}
    >
      {error && (
        <p className={fields.error} role="alert">
          {error}
        </p>
      )}
      <label className={styles.choice}>
        Table name
        <input
          className={fields.name}
          value={name}
          spellCheck={false}
          data-autofocus
          onFocus={(event) => event.target.select()}
          onChange={(event) => setName(event.target.value)}
        />
      </label>
      <Button onClick={onClose}>Cancel</Button>
      <Button
        variant="primary"
        type="submit"
        disabled={rowCount === undefined || isStale || edits.isBusy}
      >
        {edits.isBusy
          ? 'Importing…'
          : `Import ${rowCount === undefined ? '' : counted(rowCount, 'row')}`}
      </Button>
    </form>
  );
  return (
    <Dialog
      title={`Import ${typeof source === 'string' ? 'a table' : source.name}`}
      wide
      footer={footer}
      onClose={onClose}
    >
      <div className={styles.review} aria-busy={isStale}>
        {!table && <p>Reading…</p>}
        <Doubts questions={questions} warnings={warnings} onAnswer={onAnswer} />
        {table && (
          <PreviewTable
            table={table}
            types={types}
            onType={(index, type) => setTypes(new Map(types).set(index, type))}
          />
        )}
        <Settings questions={questions} onAnswer={onAnswer} />
      </div>
    </Dialog>
  );
}
