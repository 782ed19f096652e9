import {
  useImperativeHandle,
  useMemo,
  useRef,
  useState,
  type FocusEvent,
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
  type Ref,
} from 'react';
import type { FieldView, NodeView } from '../../engine/protocol.ts';
import { counted } from '../../engine/base/wording.ts';
import { useIsNarrow } from '../layout/useIsNarrow.ts';
import { Button } from '../ui/Button.tsx';
import { classNames } from '../ui/classNames.ts';
import bigStyles from './BigPlan.module.css';
import { Edges } from './Edges.tsx';
import { BIG_PLAN, openingFolds, revealing, tuckedAfter, withMoreAfter } from './folding.ts';
import { NodeCard, type NodeActions } from './NodeCard.tsx';
import {
  actionForKey,
  buildItems,
  isSlim,
  shownItems,
  type Folded,
  type TreeItem,
} from './items.ts';
import { Overview, type OverviewHandle } from './Overview.tsx';
import { PlanSearch } from './PlanSearch.tsx';
import styles from './PlanCards.module.css';
import { useFieldTooltip } from './useFieldTooltip.tsx';
import { useFraming, type Framing } from './useFraming.ts';
import { useTreeLayout } from './useTreeLayout.ts';

/** A node, or one field at that node. */
export interface TreeSelection {
  readonly item: TreeItem;
  readonly field?: FieldView;
}

interface PlanTreeProps {
  readonly ref?: Ref<Framing>;
  readonly label: string;
  readonly root: NodeView;
  /** The ids of the nodes to start on when the whole tree would be too small to read. */
  readonly startOn: ReadonlySet<number>;
  readonly ringedField: number | undefined;
  readonly selection: TreeSelection | undefined;
  readonly onSelect: (selection: TreeSelection | undefined) => void;
}

export function PlanTree(props: PlanTreeProps): ReactNode {
  const { ref, label, root, startOn, ringedField, selection, onSelect } = props;
  const frame = useRef<HTMLDivElement>(null);
  const world = useRef<HTMLDivElement>(null);
  const overview = useRef<OverviewHandle>(null);
  const outline = useMemo(() => buildItems(root), [root]);
  const [folded, setFolded] = useState(() => openingFolds(outline, startOn));
  const [canFold] = useState(folded.size > 0);
  const [activeKey, setActiveKey] = useState<string>();
  const [tooltip, { show: hover, hide: unhover }] = useFieldTooltip();

  const total = useMemo(() => shownItems(outline).length, [outline]);
  const isNarrow = useIsNarrow();
  const hasWidthToSpare = useMemo(() => !isNarrow && isSlim(outline), [isNarrow, outline]);
  const items = useMemo(() => shownItems(outline, folded), [outline, folded]);
  const active = items.find((item) => item.key === activeKey) ?? outline;
  const layout = useTreeLayout(world, outline, folded);
  const starts = items.filter((item) => startOn.has(item.node.id));
  const framing = useFraming({
    frame,
    world,
    layout,
    interest: (starts.length > 0 ? starts : [outline]).map((item) => item.key),
    inspected: selection && active.key,
    onMove: (visible) => overview.current?.showFrame(visible),
  });
  useImperativeHandle(ref, () => framing);

  const actions = useMemo<NodeActions>(
    () => ({
      select(item, field) {
        setActiveKey(item.key);
        onSelect({ item, field });
      },
      toggle(item) {
        setActiveKey(item.key);
        onSelect({ item });
        setFolded((keys) => toggled(keys, item.key));
      },
      showMore: (item) => setFolded((keys) => withMoreAfter(item, keys)),
      hover,
      unhover,
    }),
    [onSelect, hover, unhover],
  );

  function handleKey(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const action = actionForKey(event.key, active, items, folded);
    if (action) {
      if (action.kind === 'toggle') actions.toggle(action.item);
      else actions.select(action.item);
      const card = world.current?.querySelector<HTMLElement>(`[data-key="${action.item.key}"]`);
      card?.focus({ preventScroll: true });
    } else if (event.key === 'Escape' && selection) onSelect(undefined);
    else if (event.key === '+' || event.key === '=') framing.zoomIn();
    else if (event.key === '-') framing.zoomOut();
    else if (event.key === '0') framing.fit();
    else return;
    event.preventDefault();
  }

  function revealFocused({ target }: FocusEvent<HTMLElement>): void {
    const key = target.closest<HTMLElement>('[data-key]')?.dataset.key;
    if (key !== undefined && target.matches(':focus-visible')) framing.reveal(key);
  }

  function showFound(item: TreeItem): void {
    actions.select(item);
    setFolded((keys) => revealing(keys, item));
    framing.closeIn(item.key);
  }

  function clearOnBackground(event: MouseEvent): void {
    if (event.target === event.currentTarget) onSelect(undefined);
  }

  const isBig = total > BIG_PLAN;
  const hasFolds = items.length < total;
  return (
    <>
      {isBig && (
        <div className={bigStyles.tools}>
          <PlanSearch root={outline} onFind={showFound} />
          {hasFolds ? `${items.length} of ${total} nodes` : `${total} nodes`}
          {(hasFolds || canFold) && (
            <Button
              size="small"
              variant="quiet"
              onClick={() => setFolded(hasFolds ? new Set() : openingFolds(outline, startOn))}
            >
              {hasFolds ? 'Unfold all' : 'Fold again'}
            </Button>
          )}
        </div>
      )}
      <div className={styles.canvas}>
        <div
          ref={frame}
          className={classNames(styles.frame, framing.outOfView > 0 && styles.overflowing)}
          role="tree"
          aria-label={label}
          onKeyDown={handleKey}
          onFocus={revealFocused}
          onClick={clearOnBackground}
        >
          <div ref={world} className={styles.world}>
            {layout && <Edges layout={layout} />}
            {items.map((item) => (
              <NodeCard
                key={item.key}
                item={item}
                left={layout?.boxes.get(item.key)?.left}
                top={layout?.boxes.get(item.key)?.top}
                folded={folded.has(item.key)}
                tucked={tuckedAfter(item, folded).length}
                selected={item.key === selection?.item.key}
                tabStop={item === active}
                wide={hasWidthToSpare}
                ringedField={ringedField}
                actions={actions}
              />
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
        {tooltip}
      </div>
    </>
  );
}

function toggled(keys: Folded, key: string): Folded {
  const next = new Set(keys);
  if (!next.delete(key)) next.add(key);
  return next;
}
