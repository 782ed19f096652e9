import { useMemo, type ReactNode } from 'react';
import type { NodePlace, Span, StepReport, StepView } from '../../engine/protocol.ts';
import { focusedField, plainestNullable } from './focus.ts';
import { BeforeNote, OverviewNote, StepNote } from './Notes.tsx';
import { PlanBoard, type PlanBoardProps } from './PlanBoard.tsx';
import { sceneOfPair } from './scene.ts';
import type { TreeSelection } from './useExploration.ts';

type StepSide = NodePlace['side'];

const SIDES: readonly StepSide[] = ['before', 'after'];

interface PlanPairProps extends Pick<
  PlanBoardProps,
  'subject' | 'sources' | 'stepBar' | 'resultLabels'
> {
  readonly view: StepView;
  readonly step?: StepReport;
  readonly stepIndex?: number | 'all';
  /** This is the first step that changes the result. */
  readonly guilty?: boolean;
  readonly onSelectSpan?: (span: Span | undefined, side: StepSide | undefined) => void;
  readonly onSelectNode?: (place: NodePlace | undefined) => void;
  /** For plans that are not a step of our optimizer: their titles and the notes under them. */
  readonly captions?: Readonly<Record<StepSide, ReactNode> & { titles: Record<StepSide, string> }>;
}

/** The plan before and after one step, or all of them, side by side. Fills its parent. */
export function PlanPair(props: PlanPairProps): ReactNode {
  const { view, step, stepIndex = 'all', guilty = false, ...rest } = props;
  const { onSelectSpan, onSelectNode, captions, ...board } = rest;
  const showsStep = stepIndex !== 'all';
  const scene = useMemo(() => sceneOfPair(view, showsStep), [view, showsStep]);
  const focused = useMemo(() => focusedField(view), [view]);

  function report(selection: TreeSelection | undefined): void {
    const node = selection?.item.node;
    const side = selection && SIDES[selection.side];
    onSelectSpan?.(node?.span, side);
    onSelectNode?.(node && side && { step: stepIndex, side, node: node.id });
  }

  const titles = captions?.titles ?? titlesFor(stepIndex);
  return (
    <PlanBoard
      {...board}
      scene={scene}
      titles={[titles.before, titles.after]}
      notes={[
        captions?.before ?? (
          <BeforeNote step={step} field={focused} column={plainestNullable(view.before)} />
        ),
        captions?.after ??
          (step ? <StepNote step={step} guilty={guilty} /> : <OverviewNote view={view} />),
      ]}
      onSelect={report}
    />
  );
}

function titlesFor(stepIndex: number | 'all'): Record<StepSide, string> {
  if (stepIndex === 'all') return { before: 'Plan as written', after: 'Optimized plan' };
  return { before: `Before step ${stepIndex + 1}`, after: `After step ${stepIndex + 1}` };
}
