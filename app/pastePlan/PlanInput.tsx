import { useRef, type ReactNode } from 'react';
import type { PlanOverview, PlanReading, Span } from '../../engine/protocol.ts';
import { counted } from '../../engine/base/wording.ts';
import { offsetAt, positionAt } from '../editor/position.ts';
import { Button } from '../ui/Button.tsx';
import { Notice } from '../ui/Notice.tsx';
import { PanelHeader } from '../ui/PanelHeader.tsx';
import styles from './PastePlan.module.css';

interface PlanInputProps {
  readonly title: string;
  readonly text: string;
  readonly reading: PlanReading | undefined;
  readonly onChange: (text: string) => void;
  /** More controls for the header. */
  readonly children?: ReactNode;
}

/** A box to paste a plan into, with what was made of it. */
export function PlanInput({ title, text, reading, onChange, children }: PlanInputProps): ReactNode {
  const areaRef = useRef<HTMLTextAreaElement>(null);

  function selectLine({ start, end }: Span): void {
    const area = areaRef.current!;
    // A text area's value has only \n for line ends, so its offsets may differ from the text's.
    const [from, to] = [start, end].map((offset) => offsetAt(area.value, positionAt(text, offset)));
    area.setSelectionRange(from, from);
    area.focus();
    area.setSelectionRange(from, to);
  }

  const span = reading?.ok === false ? reading.span : undefined;
  return (
    <section className={styles.input}>
      <PanelHeader title={title}>{children}</PanelHeader>
      <textarea
        ref={areaRef}
        aria-label={title}
        aria-invalid={reading?.ok === false}
        placeholder="Paste the output of EXPLAIN here"
        value={text}
        onChange={(event) => onChange(event.target.value)}
        // Left at the end of a deep plan, the box would look empty.
        onPaste={() => setTimeout(() => areaRef.current?.scrollTo(0, 0))}
        wrap="off"
        spellCheck={false}
        autoCapitalize="off"
        autoCorrect="off"
      />
      <div className={styles.reading}>
        {reading?.ok && <Overview overview={reading.overview} />}
        {reading?.ok === false && (
          <Notice
            tone="error"
            actions={
              span && (
                <Button size="small" onClick={() => selectLine(span)}>
                  Show line
                </Button>
              )
            }
          >
            {reading.message}
          </Notice>
        )}
      </div>
    </section>
  );
}

function Overview({ overview }: { overview: PlanOverview }): ReactNode {
  const { engine, operators, steps, unchangedStages, summary, warnings } = overview;
  const facts = [
    counted(operators, 'operator'),
    steps.length > 0 && counted(steps.length, 'step'),
    unchangedStages > 0 && `${counted(unchangedStages, 'stage')} that changed nothing`,
    ...summary,
  ];
  return (
    <>
      <p className={styles.facts} aria-live="polite">
        <strong>{engine}</strong> · {facts.filter(Boolean).join(' · ')}
      </p>
      {warnings.map((warning) => (
        <Notice key={warning} tone="warning">
          {warning}
        </Notice>
      ))}
    </>
  );
}
