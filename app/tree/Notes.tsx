/** What the strip under a plan says. */
import type { ReactNode } from 'react';
import type { StepReport } from '../../engine/database/report.ts';
import type { FieldView, NodeView, StepView } from '../../engine/explain/view.ts';
import { PhraseText, ReasonsText } from '../ui/PhraseText.tsx';
import styles from './Notes.module.css';
import { RecursiveColumns } from './RecursiveColumns.tsx';
import { explainRows } from './wording.ts';

export function HintNote(): ReactNode {
  return (
    <p className={styles.muted}>
      Select a node to see what it does, or a field to see why it may be NULL or never is.
    </p>
  );
}

export function FieldNote({ field }: { field: FieldView }): ReactNode {
  return (
    <p>
      <ReasonsText reasons={field.reasons} />{' '}
      {field.claimBroken && <span className={styles.wrong}>Yet it held a NULL in this run.</span>}
    </p>
  );
}

export function NodeNote({ node }: { node: NodeView }): ReactNode {
  return (
    <>
      {node.recursiveColumns && <RecursiveColumns columns={node.recursiveColumns} />}
      <p>
        <strong>{node.title}.</strong> {node.description} {node.rows && explainRows(node.rows)}
      </p>
    </>
  );
}

export function StepNote({ step, guilty }: { step: StepReport; guilty: boolean }): ReactNode {
  return (
    <>
      <p>
        <PhraseText phrase={step.explanation} />
      </p>
      {step.guards.map(({ requires, violation }) => (
        <p key={requires}>
          <strong>Safe only if</strong> {requires}.{' '}
          {violation && (
            <>
              <span className={guilty ? styles.wrong : styles.warning}>Not so here:</span>{' '}
              <PhraseText phrase={violation} />.
            </>
          )}
        </p>
      ))}
    </>
  );
}

export function OverviewNote({ view }: { view: StepView }): ReactNode {
  return (
    <p className={styles.muted}>
      {view.before.text === view.after.text
        ? 'The optimizer left this plan as it was written.'
        : 'The plan after every step. Choose a step above to see what it did and why.'}
    </p>
  );
}
