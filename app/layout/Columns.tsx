/** How every tab shares out a wide window. */
import type { ReactNode } from 'react';
import { Resizable } from './Resizable.tsx';
import { USUAL_WIDTH } from './room.ts';
import styles from './Workspace.module.css';

interface ColumnsProps extends Record<'inputs' | 'outputs', ReactNode> {
  /** The inputs' share, as a percentage. */
  readonly width?: number;
}

export function Columns({ inputs, outputs, width = USUAL_WIDTH }: ColumnsProps): ReactNode {
  return (
    <Resizable
      id="columns"
      variant={width > USUAL_WIDTH ? 'wide' : undefined}
      orientation="horizontal"
      parts={[
        { name: 'inputs', size: width, leastPixels: 330, content: inputs },
        { name: 'outputs', size: 100 - width, leastPixels: 420, content: outputs },
      ]}
    />
  );
}

interface OutputColumnProps {
  readonly label: string;
  /** The verdict, and the notices under it. */
  readonly summary: ReactNode;
  readonly plans: ReactNode;
  readonly results: ReactNode;
  readonly resultsFirst: boolean;
  /** The results are a few rows, with nothing beside them. */
  readonly isBrief?: boolean;
}

/** A long summary makes the column scroll, rather than squeeze what stands under it. */
export function OutputColumn(props: OutputColumnProps): ReactNode {
  const { label, summary, resultsFirst, isBrief } = props;
  const shareBelow = isBrief ? 25 : 32;
  const share = resultsFirst ? 40 : shareBelow;
  const plans = { name: 'plans', size: 100 - share, leastPixels: 120, content: props.plans };
  const results = { name: 'results', size: share, leastPixels: 36, content: props.results };
  const id = resultsFirst ? 'results-first' : 'outputs';
  return (
    <section className={styles.outputs} aria-label={label}>
      {summary}
      {props.plans && (
        <div className={styles.rest} data-layout={id}>
          <Resizable
            key={id}
            id={id}
            orientation="vertical"
            parts={resultsFirst ? [results, plans] : [plans, results]}
          />
        </div>
      )}
    </section>
  );
}
