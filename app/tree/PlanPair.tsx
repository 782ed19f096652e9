import { useCallback, useEffect, useEffectEvent, useMemo, useState, type ReactNode } from 'react';
import type { NodePlace, Span, StepReport, StepView } from '../../engine/protocol.ts';
import { focusedField, hasFalseClaim, nodesOfInterest } from './focus.ts';
import { Legend, NullabilityKey } from './Legend.tsx';
import { BeforeNote, OverviewNote, SelectionNote, StepNote } from './Notes.tsx';
import styles from './PlanPair.module.css';
import { FormChoice, PlanPane, type PlanForm } from './PlanPane.tsx';
import type { TreeSelection } from './PlanCards.tsx';

interface PlanPairProps {
  readonly view: StepView;
  readonly step: StepReport | undefined;
  readonly stepIndex: number | 'all';
  /** This is the first step that changes the result. */
  readonly guilty: boolean;
  readonly onSelectSpan?: (span: Span | undefined, side: Side | undefined) => void;
  readonly onSelectNode?: (place: NodePlace | undefined) => void;
  /** For plans that are not a step of our optimizer: their titles and the notes under them. */
  readonly captions?: Readonly<Record<Side, ReactNode> & { titles: Record<Side, string> }>;
}

type Side = 'before' | 'after';
/** A selection means something only in the view where it was made. */
type Selection = TreeSelection & Readonly<{ view: StepView; side: Side }>;

/** The plan before and after one step, or all of them, side by side. Fills its parent. */
export function PlanPair({
  view,
  step,
  stepIndex,
  guilty,
  onSelectSpan,
  onSelectNode,
  captions,
}: PlanPairProps): ReactNode {
  const [form, setForm] = useState<PlanForm>('Tree');
  const [lastSelection, setSelection] = useState<Selection>();
  const selection = lastSelection?.view === view ? lastSelection : undefined;
  const focused = useMemo(() => focusedField(view), [view]);

  const span = selection?.item.node.span;
  const highlight = useEffectEvent((selected: Span | undefined) =>
    onSelectSpan?.(selected, selection?.side),
  );
  useEffect(() => {
    if (!span) return undefined;
    highlight(span);
    return () => highlight(undefined);
  }, [span]);

  const [side, node] = [selection?.side, selection?.item.node.id];
  const inspect = useEffectEvent((place?: NodePlace) => onSelectNode?.(place));
  useEffect(() => {
    if (side === undefined || node === undefined) return undefined;
    inspect({ step: stepIndex, side, node });
    return () => inspect();
  }, [stepIndex, side, node]);

  const shared = { form, ringedField: selection?.field?.id ?? view.focusField };
  const before = useSide(view, 'before', selection, setSelection);
  const after = useSide(view, 'after', selection, setSelection);
  const titles = captions?.titles ?? titlesFor(stepIndex);
  return (
    <div className={styles.container}>
      <div className={styles.pair}>
        <PlanPane
          title={titles.before}
          {...shared}
          {...before}
          tools={<FormChoice form={form} onChange={setForm} />}
        >
          {noteOn(before.selection) ?? captions?.before ?? (
            <BeforeNote step={step} field={focused} />
          )}
        </PlanPane>
        <PlanPane
          title={titles.after}
          {...shared}
          {...after}
          tools={
            <>
              {view.after.root.fields.length > 0 && (
                <NullabilityKey
                  hasFalseClaim={hasFalseClaim([view.before.root, view.after.root])}
                />
              )}
              <Legend />
            </>
          }
        >
          {noteOn(after.selection) ??
            captions?.after ??
            (step ? <StepNote step={step} guilty={guilty} /> : <OverviewNote view={view} />)}
        </PlanPane>
      </div>
    </div>
  );
}

interface SideProps {
  readonly plan: StepView[Side];
  readonly startOn: ReadonlySet<number>;
  readonly selection: TreeSelection | undefined;
  readonly onSelect: (selection: TreeSelection | undefined) => void;
}

function useSide(
  view: StepView,
  side: Side,
  selection: Selection | undefined,
  setSelection: (selection: Selection | undefined) => void,
): SideProps {
  const plan = view[side];
  const other = side === 'before' ? view.after : view.before;
  const startOn = useMemo(
    () => nodesOfInterest(plan.root, other.root, view.focusField),
    [plan, other, view],
  );
  const onSelect = useCallback(
    (picked: TreeSelection | undefined) => setSelection(picked && { ...picked, view, side }),
    [view, side, setSelection],
  );
  return { plan, startOn, onSelect, selection: selection?.side === side ? selection : undefined };
}

function titlesFor(stepIndex: number | 'all'): Record<Side, string> {
  if (stepIndex === 'all') return { before: 'Plan as written', after: 'Optimized plan' };
  return { before: `Before step ${stepIndex + 1}`, after: `After step ${stepIndex + 1}` };
}

function noteOn(selection: TreeSelection | undefined): ReactNode {
  return selection && <SelectionNote selection={selection} />;
}
