import { useMemo, useRef, type ReactNode, type Ref } from 'react';
import type { PlanForm } from '../../engine/protocol.ts';
import { Button } from '../ui/Button.tsx';
import { Icon } from '../ui/Icon.tsx';
import { BIG_PLAN } from './folding.ts';
import { shownItems } from './items.ts';
import type { Outline, Room } from './outlineLayout.ts';
import { PlanCards } from './PlanCards.tsx';
import { PlanOutline } from './PlanOutline.tsx';
import styles from './PlanPane.module.css';
import { PlanSearch } from './PlanSearch.tsx';
import type { TreeProps } from './treeWidget.ts';
import type { Framing } from './useFraming.ts';

const QUIET = { variant: 'quiet', size: 'small' } as const;

interface PlanPaneProps extends TreeProps {
  readonly form: PlanForm;
  readonly outline: Outline | undefined;
  readonly room: Room | undefined;
  readonly scrollerRef: Ref<HTMLDivElement>;
  readonly ownsGestures: boolean;
  readonly onFit: (scale: number) => void;
  /** The note under the plan. */
  readonly children: ReactNode;
}

/** One plan, in one of its forms, with its controls and a note. */
export function PlanPane(props: PlanPaneProps): ReactNode {
  const { form, outline, room, scrollerRef, ownsGestures, onFit, children, ...tree } = props;
  const { label, side, exploration } = tree;
  const framing = useRef<Framing>(null);
  return (
    <section className={styles.pane} aria-label={label} data-form={form}>
      <div className={styles.header}>
        <h2>{label}</h2>
        {form !== 'text' && <FoldTools {...tree} />}
        {form === 'cards' && (
          <div className={styles.zoom}>
            <Button
              {...QUIET}
              aria-label="Zoom out"
              data-repeats
              onClick={() => framing.current?.zoomOut()}
            >
              <Icon name="minus" size={11} />
            </Button>
            <Button
              {...QUIET}
              aria-label="Zoom in"
              data-repeats
              onClick={() => framing.current?.zoomIn()}
            >
              <Icon name="plus" size={11} />
            </Button>
            <Button {...QUIET} onClick={() => framing.current?.fit()}>
              Fit
            </Button>
          </div>
        )}
      </div>
      {form === 'cards' && <PlanCards ref={framing} {...tree} {...{ ownsGestures, onFit }} />}
      {form === 'outline' && <PlanOutline ref={scrollerRef} {...tree} {...{ outline, room }} />}
      {form === 'text' && (
        <pre className={styles.text} tabIndex={0}>
          {exploration.scene.plans[side].text}
        </pre>
      )}
      <div className={styles.note} role="note" aria-live="polite" tabIndex={0}>
        {children}
      </div>
    </section>
  );
}

/** Search for a big plan, and the way out of a plan's first folds and back. */
function FoldTools({ side, exploration: { scene, folded, actions } }: TreeProps): ReactNode {
  const root = scene.roots[side];
  const total = useMemo(() => shownItems(root).length, [root]);
  const shown = useMemo(() => shownItems(root, folded).length, [root, folded]);
  const hasFolds = shown < total;
  const isBig = total > BIG_PLAN;
  return (
    <>
      {isBig && <PlanSearch key={scene.plans[side].text} root={root} onFind={actions[side].seek} />}
      {(isBig || scene.folded.size > 0) && (
        <span>{hasFolds ? `${shown} of ${total} nodes` : `${total} nodes`}</span>
      )}
      {(scene.folded.size > 0 || (isBig && hasFolds)) && (
        <Button
          {...QUIET}
          onClick={() => actions[side].setFolds(folded.size > 0 ? new Set() : scene.folded)}
        >
          {folded.size > 0 ? 'Unfold all' : 'Fold again'}
        </Button>
      )}
    </>
  );
}
