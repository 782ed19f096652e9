import { useMemo, useState, type ReactNode } from 'react';
import type { Analysis } from '../../engine/protocol.ts';
import { linkIfItFits } from '../links/currentLink.ts';
import { analysisOf, usePlayground, type Plans } from '../store/playground.ts';
import { openCompare } from '../store/search.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { Segmented } from '../ui/Segmented.tsx';
import styles from './ExportDialog.module.css';
import { formatsFor, type Format } from './formats.ts';
import { PictureExport } from './PictureExport.tsx';
import { TextExport } from './TextExport.tsx';

export default function ExportDialog({ onClose }: { onClose: () => void }): ReactNode {
  const plans = usePlayground(({ plans: shown, scenario }) =>
    shown?.answer.scenario === scenario ? shown : undefined,
  );
  const analysis = analysisOf(plans?.answer);
  return (
    <Dialog title="Export" wide onClose={onClose}>
      {plans && analysis ? (
        <Formats plans={plans} analysis={analysis} onClose={onClose} />
      ) : (
        <p>There is nothing to export until the query has run.</p>
      )}
    </Dialog>
  );
}

interface FormatsProps {
  readonly plans: Plans;
  readonly analysis: Analysis;
  readonly onClose: () => void;
}

function Formats({ plans, analysis, onClose }: FormatsProps): ReactNode {
  const formats = useMemo(
    () => formatsFor(analysis, plans.step, linkIfItFits()),
    [analysis, plans.step],
  );
  const [title, setTitle] = useState(formats[0].title);
  const format = formats.find((each) => each.title === title) ?? formats[0];
  return (
    <div className={styles.layout}>
      <div className={styles.formats}>
        <Segmented
          label="Format"
          options={formats.map((each) => ({ value: each.title, label: each.title }))}
          value={title}
          onChange={setTitle}
        />
      </div>
      <Variants key={title} format={format} plans={plans} onClose={onClose} />
    </div>
  );
}

function Variants({
  format,
  plans,
  onClose,
}: Omit<FormatsProps, 'analysis'> & { format: Format }): ReactNode {
  const { purpose, variants, usual = 0 } = format;
  const [chosen, setChosen] = useState(usual);
  const { request, file } = variants[chosen];
  const { scenario } = plans.answer;
  function editInCompare(sql: string): ReactNode {
    const edit = (): void => {
      onClose();
      openCompare(scenario.query, sql);
    };
    return <Button onClick={edit}>Edit this step as SQL</Button>;
  }
  return (
    <>
      <div className={styles.heading}>
        <p>{purpose}</p>
        {variants.length > 1 && (
          <select
            aria-label="Variant"
            value={chosen}
            onChange={(event) => setChosen(Number(event.target.value))}
          >
            {variants.map(({ label }, index) => (
              <option key={label} value={index}>
                {label}
              </option>
            ))}
          </select>
        )}
      </div>
      {request ? (
        <TextExport
          key={file}
          scenario={scenario}
          request={request}
          file={file}
          actions={request.format === 'plan' ? editInCompare : undefined}
        />
      ) : (
        <PictureExport plans={plans} file={file} />
      )}
    </>
  );
}
