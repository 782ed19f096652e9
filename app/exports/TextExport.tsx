import { useCallback, useState, type ReactNode } from 'react';
import type { ExportRequest, Exported, Scenario } from '../../engine/protocol.ts';
import { engineQueue } from '../store/engine.ts';
import { useRequest } from '../store/useRequest.ts';
import { Button } from '../ui/Button.tsx';
import { download } from '../ui/download.ts';
import styles from './ExportDialog.module.css';

const LONGEST_PREVIEW = 20_000;

interface TextExportProps {
  readonly scenario: Scenario;
  readonly request: ExportRequest;
  readonly file: string;
  /** Further things to do with the text. */
  readonly actions?: (text: string) => ReactNode;
}

export function TextExport({ scenario, request, file, actions }: TextExportProps): ReactNode {
  const [status, setStatus] = useState('');
  const { value, error } = useRequest(
    useCallback(
      (signal: AbortSignal) =>
        engineQueue.call<Exported>((api) => api.exportAs(scenario, request), { signal }),
      [scenario, request],
    ),
  );
  const exported = error ? { refusal: error } : value;

  if (!exported) return <p className={styles.preview}>Writing…</p>;
  if ('refusal' in exported) {
    return (
      <p className={styles.refusal} role="alert">
        {exported.refusal}
      </p>
    );
  }
  const { text, remarks } = exported;
  const cutNote =
    text.length > LONGEST_PREVIEW
      ? ['Only the start is shown here. Copy and Download give all of it.']
      : [];

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setStatus('Copied');
    } catch {
      setStatus('The browser did not allow copying. Download it instead.');
    }
  }

  return (
    <>
      <textarea
        className={styles.preview}
        aria-label="Preview"
        value={text.slice(0, LONGEST_PREVIEW)}
        wrap="off"
        readOnly
      />
      {[...remarks, ...cutNote].map((remark) => (
        <p key={remark} className={styles.remark}>
          {remark}
        </p>
      ))}
      <div className={styles.actions}>
        <span aria-live="polite">{status}</span>
        {actions?.(text)}
        <Button onClick={() => download(new Blob([text], { type: 'text/plain' }), file)}>
          Download
        </Button>
        <Button variant="primary" onClick={() => void copy()}>
          Copy
        </Button>
      </div>
    </>
  );
}
