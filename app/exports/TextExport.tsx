import { useCallback, useState, type ReactNode } from 'react';
import type { ExportRequest, Exported, ExportSource } from '../../engine/protocol.ts';
import { engineQueue } from '../store/engine.ts';
import { useRequest } from '../store/useRequest.ts';
import { Button } from '../ui/Button.tsx';
import { download } from '../ui/download.ts';
import { EditStep } from './EditStep.tsx';
import styles from './ExportDialog.module.css';

const LONGEST_PREVIEW = 20_000;

interface TextExportProps {
  readonly source: ExportSource;
  readonly request: ExportRequest;
  readonly file: string;
}

export function TextExport({ source, request, file }: TextExportProps): ReactNode {
  const [status, setStatus] = useState('');
  const { value, error } = useRequest(
    useCallback(
      (signal: AbortSignal) =>
        engineQueue.call<Exported>((api) => api.exportAs(source, request), { signal }),
      [source, request],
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
        {request.format === 'plan' && 'query' in source && (
          <EditStep scenario={source} steps={request.steps} />
        )}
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
