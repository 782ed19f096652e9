/** How every tab shares out a wide window. */
import type { ReactNode } from 'react';
import { Resizable } from './Resizable.tsx';
import styles from './Workspace.module.css';

export function Columns({ inputs, outputs }: Record<'inputs' | 'outputs', ReactNode>): ReactNode {
  return (
    <Resizable
      id="columns"
      orientation="horizontal"
      parts={[
        { name: 'inputs', size: 28, leastPixels: 330, content: inputs },
        { name: 'outputs', size: 72, leastPixels: 420, content: outputs },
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
}

/** A long summary makes the column scroll, rather than squeeze what stands under it. */
export function OutputColumn(props: OutputColumnProps): ReactNode {
  const { label, summary, resultsFirst } = props;
  const share = resultsFirst ? 40 : 32;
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
