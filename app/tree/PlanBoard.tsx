import {
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
  type ReactNode,
} from 'react';
import { flushSync } from 'react-dom';
import type { PlanForm } from '../../engine/protocol.ts';
import { useScrollTogether } from '../results/useScrollTogether.ts';
import { useCaret, type Caret } from '../store/caret.ts';
import { usePlayground } from '../store/playground.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { nodeAt } from './focus.ts';
import type { Size } from './geometry.ts';
import { shownItems } from './items.ts';
import { SelectionNote } from './Notes.tsx';
import styles from './PlanBoard.module.css';
import { PlanPane } from './PlanPane.tsx';
import { PlanToolbar } from './PlanToolbar.tsx';
import { leastCardScale, mayFitAsCards, type Scene } from './scene.ts';
import { useExploration, type TreeSelection } from './useExploration.ts';
import { useFieldTooltip } from './useFieldTooltip.tsx';
import { useOutlines } from './useOutlines.ts';

/** In less width than this, one plan stands over the other. */
const SIDE_BY_SIDE = 620;
/** Cards that did not fit get another try when the room has grown by this much. */
const WORTH_A_RETRY = 60;

export interface PlanBoardProps {
  readonly scene: Scene;
  /** For each plan. */
  readonly titles: readonly string[];
  readonly notes: readonly ReactNode[];
  /** What each plan's columns are called, unless they are those before and after a change. */
  readonly resultLabels?: readonly string[];
  /** The same for all the steps of one query, which then keep one form. */
  readonly subject?: unknown;
  /** For each plan whose query is in an editor: that editor, and the text that was planned. */
  readonly sources?: readonly Omit<Caret, 'offset'>[];
  readonly onSelect?: (selection: TreeSelection | undefined) => void;
  /** Stands over the plans, and goes with them into the whole window. */
  readonly stepBar?: ReactNode;
}

function useSize(element: HTMLElement | null): Size | undefined {
  const [size, setSize] = useState<Size>();
  useLayoutEffect(() => {
    if (!element) return undefined;
    const measure = (): void =>
      setSize({ width: element.offsetWidth, height: element.offsetHeight });
    measure();
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    return () => observer.disconnect();
  }, [element]);
  return size;
}

/** The user's choice, or else cards until they say that they do not fit. */
function useForm(
  scene: Scene,
  subject: unknown,
  size: Size | undefined,
): [form: PlanForm, onFit: (scale: number) => void] {
  const chosen = usePlayground(({ view }) => view.form);
  const [cramped, setCramped] = useState<Size & { subject: unknown }>();
  const isStillCramped =
    cramped !== undefined &&
    size !== undefined &&
    cramped.subject === subject &&
    size.width < cramped.width + WORTH_A_RETRY &&
    // Stacked outlines set their own height.
    (size.width < SIDE_BY_SIDE || size.height < cramped.height + WORTH_A_RETRY);

  function onFit(scale: number): void {
    if (!chosen && size && scale < leastCardScale(scene)) setCramped({ ...size, subject });
  }

  return [chosen ?? (mayFitAsCards(scene) && !isStillCramped ? 'cards' : 'outline'), onFit];
}

/** One plan, or two side by side, in the form that suits them. Fills its parent. */
export function PlanBoard(props: PlanBoardProps): ReactNode {
  const { scene, titles, notes, resultLabels, subject = scene, sources, onSelect, stepBar } = props;
  const exploration = useExploration(scene);
  const { selection } = exploration;
  const [board, setBoard] = useState<HTMLElement | null>(null);
  const size = useSize(board);
  const isStacked = size !== undefined && size.width < SIDE_BY_SIDE && scene.plans.length > 1;
  const [form, onFit] = useForm(scene, subject, size);
  const [tooltipContent, tooltip] = useFieldTooltip();

  const [first, setFirst] = useState<HTMLElement | null>(null);
  const [second, setSecond] = useState<HTMLElement | null>(null);
  const { outlines, room } = useOutlines(exploration, [first, second], isStacked);

  const [isEnlarged, setEnlarged] = useState(false);
  const enlargeButton = useRef<HTMLButtonElement>(null);
  function shrink(): void {
    flushSync(() => setEnlarged(false));
    enlargeButton.current?.focus();
  }

  const follow = useEffectEvent(({ editor, text, offset }: Caret) => {
    const side = sources?.findIndex((each) => each.editor === editor && each.text === text) ?? -1;
    if (side < 0) return;
    const node = nodeAt(scene.plans[side].root, offset);
    const item = shownItems(scene.roots[side]).find((each) => each.node === node);
    if (item) exploration.actions[side].seek(item, true);
    else exploration.actions[side].deselect();
  });
  useEffect(() => useCaret.subscribe(({ caret }) => caret && follow(caret)), []);

  const picked = selection?.isPassive ? undefined : selection;
  const report = useEffectEvent((isOver: boolean) => onSelect?.(isOver ? undefined : picked));
  const pickedItem = picked?.item;
  useEffect(() => {
    if (!pickedItem) return undefined;
    report(false);
    return () => report(true);
  }, [pickedItem]);

  const content = (
    <div className={styles.whole}>
      {stepBar}
      <div ref={setBoard} className={styles.board} data-stacked={isStacked || undefined}>
        <PlanToolbar
          {...{ exploration, tooltip, form, resultLabels }}
          onEnlarge={isEnlarged ? undefined : () => setEnlarged(true)}
          enlargeRef={enlargeButton}
        />
        <div className={styles.panes} data-plan-form={form}>
          {size &&
            titles.map((label, side) => (
              <PlanPane
                key={side}
                {...{ label, side, exploration, tooltip, form, room, onFit }}
                outline={outlines.at(side)}
                scrollerRef={side === 0 ? setFirst : setSecond}
                ownsGestures={isEnlarged && !isStacked}
              >
                {selection?.side === side ? (
                  <SelectionNote selection={selection} inFull={form === 'outline'} />
                ) : (
                  notes[side]
                )}
              </PlanPane>
            ))}
        </div>
        {first && second && !isStacked && <ScrollTogether first={first} second={second} />}
        {tooltipContent}
      </div>
    </div>
  );
  if (!isEnlarged) return content;
  return (
    <Dialog title={scene.plans.length > 1 ? 'Plans' : 'Plan'} fillsWindow onClose={shrink}>
      {content}
    </Dialog>
  );
}

function ScrollTogether({ first, second }: Record<'first' | 'second', HTMLElement>): ReactNode {
  const refs = useMemo(() => [{ current: first }, { current: second }], [first, second]);
  useScrollTogether(refs[0], refs[1]);
  return null;
}
