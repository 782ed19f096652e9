/** What the strip under a plan says. */
import type { ReactNode } from 'react';
import type { FieldView, NodeView, StepReport, StepView } from '../../engine/protocol.ts';
import { FindRule } from '../optimizer/FindRule.tsx';
import { PhraseText, ReasonsText } from '../ui/PhraseText.tsx';
import { NullHandlingTag } from './NodeParts.tsx';
import styles from './Notes.module.css';
import { RecursiveColumns } from './RecursiveColumns.tsx';
import type { TreeSelection } from './useExploration.ts';
import { describeDrops, explainRows, isAbridged } from './wording.ts';

export function HintNote(): ReactNode {
  return (
    <p className={styles.muted}>Select a node to see what it does, or a field to follow it.</p>
  );
}

function FieldNote({ field, lead }: { field: FieldView; lead?: string }): ReactNode {
  return (
    <p>
      {lead}
      <ReasonsText reasons={field.reasons} />{' '}
      {field.claimBroken && <span className={styles.wrong}>Yet it held a NULL in this run.</span>}
    </p>
  );
}

interface SelectionNoteProps {
  readonly selection: TreeSelection;
  /** Spells out the node's details, which one line may have cut short. */
  readonly inFull: boolean;
}

export function SelectionNote({ selection, inFull }: SelectionNoteProps): ReactNode {
  const { item, field } = selection;
  return field ? <FieldNote field={field} /> : <NodeNote node={item.node} inFull={inFull} />;
}

/** `named` is for a note that is not already about this node. */
export function NullHandlingNote({ node, named }: { node: NodeView; named?: boolean }): ReactNode {
  if (!node.nullHandling) return null;
  return (
    <p>
      {named && <strong>{node.title} </strong>}
      <NullHandlingTag label={node.nullHandling.label} /> {node.nullHandling.remark}
    </p>
  );
}

function NodeNote({ node, inFull }: { node: NodeView; inFull: boolean }): ReactNode {
  const lines = [
    ...(inFull || isAbridged(node) ? node.details : []),
    ...(inFull && node.dropped ? [describeDrops(node.dropped).join(', ')] : []),
    ...(inFull && node.metrics?.length ? [node.metrics.join(' · ')] : []),
    ...(node.extras ?? []),
  ];
  return (
    <>
      {node.recursiveColumns && <RecursiveColumns columns={node.recursiveColumns} />}
      <p>
        <strong>{node.title}.</strong> {node.description} {node.rows && explainRows(node.rows)}
      </p>
      <NullHandlingNote node={node} />
      {lines.length > 0 && (
        <pre className={styles.extras} tabIndex={0}>
          {lines.join('\n')}
        </pre>
      )}
    </>
  );
}

/** A rule that went past a guard has much to answer for, so its own account goes with the plan it saw. */
function isUnsafe({ guards }: StepReport): boolean {
  return guards.some(({ violation }) => violation);
}

export function BeforeNote({
  step,
  field,
  column,
}: {
  step: StepReport | undefined;
  /** The field that the step turns on. */
  field: FieldView | undefined;
  /** A column of the result, to explain where there is nothing else to say. */
  column: FieldView | undefined;
}): ReactNode {
  const account = step && isUnsafe(step) ? step.explanation : undefined;
  if (!account && !field) {
    return column ? <FieldNote field={column} lead="In the result, " /> : <HintNote />;
  }
  return (
    <>
      {field && <FieldNote field={field} />}
      {account && (
        <p>
          <PhraseText phrase={account} />
        </p>
      )}
    </>
  );
}

export function StepNote({ step, guilty }: { step: StepReport; guilty: boolean }): ReactNode {
  const link = <FindRule rule={step.rule} />;
  return (
    <>
      {!isUnsafe(step) && (
        <p>
          <PhraseText phrase={step.explanation} /> {step.guards.length === 0 && link}
        </p>
      )}
      {step.guards.map(({ requires, violation }, index) => (
        <p key={requires}>
          <strong>Safe only if</strong> {requires}.{' '}
          {violation && (
            <>
              <span className={guilty ? styles.wrong : styles.warning}>Not so here:</span>{' '}
              <PhraseText phrase={violation} />.
            </>
          )}{' '}
          {index === step.guards.length - 1 && link}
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
        : 'Choose a step to see what it did, or a field to see its path.'}
    </p>
  );
}
