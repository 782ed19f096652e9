import {
  useEffect,
  useEffectEvent,
  useImperativeHandle,
  useMemo,
  useRef,
  type CSSProperties,
  type FocusEvent,
  type KeyboardEvent,
  type ReactNode,
  type Ref,
} from 'react';
import { counted } from '../../engine/base/wording.ts';
import { useIsNarrow } from '../layout/useIsNarrow.ts';
import { Button } from '../ui/Button.tsx';
import { classNames } from '../ui/classNames.ts';
import { Edges } from './Edges.tsx';
import { farNames } from './farNames.ts';
import { isOnPath } from './fields.ts';
import { BIG_PLAN } from './folding.ts';
import { isSlim, shownItems } from './items.ts';
import { NodeCard } from './NodeCard.tsx';
import { Overview, type OverviewHandle } from './Overview.tsx';
import styles from './PlanCards.module.css';
import { treeWidget, type TreeProps } from './treeWidget.ts';
import { useFraming, type Framing } from './useFraming.ts';
import { useTreeLayout } from './useTreeLayout.ts';

interface PlanCardsProps extends TreeProps {
  readonly ref?: Ref<Framing>;
  /** There is no page to scroll, so the wheel and one finger may move the plan. */
  readonly ownsGestures: boolean;
  /** Told how far the cards must shrink to be all in view. */
  readonly onFit: (scale: number) => void;
}

export function PlanCards(props: PlanCardsProps): ReactNode {
  const { ref, side, exploration, ownsGestures, onFit } = props;
  const { scene, folded, selection, sought } = exploration;
  const [root, spotlight] = [scene.roots[side], exploration.spotlights[side]];
  const frame = useRef<HTMLDivElement>(null);
  const world = useRef<HTMLDivElement>(null);
  const overview = useRef<OverviewHandle>(null);

  const isNarrow = useIsNarrow();
  const isBig = useMemo(() => shownItems(root).length > BIG_PLAN, [root]);
  const hasWidthToSpare = useMemo(() => !isNarrow && isSlim(root), [isNarrow, root]);
  const items = useMemo(() => shownItems(root, folded), [root, folded]);
  const { attributes, propsOf } = treeWidget(props, items);
  const layout = useTreeLayout(world, root, folded);
  const starts = items.filter((item) => scene.startOn[side].has(item.node.id));
  const framing = useFraming({
    frame,
    world,
    layout,
    root,
    interest: (starts.length > 0 ? starts : [root]).map((item) => item.key),
    inspected: selection?.isPassive ? sought?.key : selection?.item.key,
    ownsGestures,
    onMove: (visible) => overview.current?.showFrame(visible),
    // Unfolding a node, or a long note about one, is no reason to give up the cards.
    onFit: (scale) => selection || folded !== scene.folded || onFit(scale),
  });
  useImperativeHandle(ref, () => framing);

  const closeIn = useEffectEvent(framing.closeIn);
  useEffect(() => sought && closeIn(sought.key), [sought]);

  const { farScale } = framing;
  const names = useMemo(
    () => (layout && farScale ? farNames(items, layout.boxes, farScale) : []),
    [items, layout, farScale],
  );
  const lit = useMemo(
    () => new Set(items.filter(({ node }) => isOnPath(node, spotlight)).map(({ key }) => key)),
    [items, spotlight],
  );

  function zoomByKey(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === '+' || event.key === '=') framing.zoomIn();
    else if (event.key === '-') framing.zoomOut();
    else if (event.key === '0') framing.fit();
    else return;
    event.preventDefault();
  }

  function revealFocused({ target }: FocusEvent<HTMLElement>): void {
    const key = target.closest<HTMLElement>('[data-key]')?.dataset.key;
    if (key !== undefined && target.matches(':focus-visible')) framing.reveal(key);
  }

  return (
    <div className={styles.canvas} onKeyDown={zoomByKey}>
      <div
        {...attributes}
        ref={frame}
        className={classNames(
          styles.frame,
          framing.outOfView > 0 && styles.overflowing,
          ownsGestures && styles.owning,
        )}
        onFocus={revealFocused}
      >
        <div
          ref={world}
          className={styles.world}
          data-far={farScale && true}
          style={{ '--far': farScale } as CSSProperties}
        >
          {layout && <Edges layout={layout} lit={lit} />}
          {items.map((item) => (
            <NodeCard
              key={item.key}
              {...propsOf(item)}
              left={layout?.boxes.get(item.key)?.left}
              top={layout?.boxes.get(item.key)?.top}
              wide={hasWidthToSpare}
            />
          ))}
          {names.map(({ item, text, at: [left, top] }) => (
            <span
              key={`name ${item.key}`}
              className={styles.farName}
              style={{ left, top }}
              data-far-name={item.node.change ?? ''}
              aria-hidden
            >
              {text}
            </span>
          ))}
        </div>
      </div>
      {framing.outOfView > 0 && (
        <Button
          size="small"
          className={styles.more}
          title="Show the whole plan"
          onClick={framing.fit}
        >
          {counted(framing.outOfView, 'node')} out of view
        </Button>
      )}
      {isBig && layout && (
        <Overview
          ref={overview}
          layout={layout}
          items={items}
          selected={selection?.item.key}
          hidden={framing.outOfView === 0}
          onPanTo={framing.panTo}
        />
      )}
    </div>
  );
}
