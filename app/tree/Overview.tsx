import {
  useImperativeHandle,
  useMemo,
  useRef,
  type PointerEvent,
  type ReactNode,
  type Ref,
} from 'react';
import styles from './BigPlan.module.css';
import { grow, type Box, type Point } from './geometry.ts';
import type { TreeLayout } from './layout.ts';
import type { TreeItem } from './items.ts';

const PADDING = 40;

export interface OverviewHandle {
  /** Moves the rectangle that stands for the frame. Nothing renders again, as this follows a drag. */
  readonly showFrame: (box: Box) => void;
}

interface OverviewProps {
  readonly ref: Ref<OverviewHandle>;
  readonly layout: TreeLayout;
  readonly items: readonly TreeItem[];
  readonly selected: string | undefined;
  readonly hidden: boolean;
  readonly onPanTo: (point: Point) => void;
}

function outline({ left, top, right, bottom }: Box): string {
  return `M${left} ${top}H${right}V${bottom}H${left}z`;
}

/** The tree in miniature, for the pointer. The keyboard has the search and the arrow keys. */
export function Overview({
  ref,
  layout,
  items,
  selected,
  hidden,
  onPanTo,
}: OverviewProps): ReactNode {
  const frame = useRef<SVGPathElement>(null);
  useImperativeHandle(
    ref,
    () => ({ showFrame: (box) => frame.current?.setAttribute('d', outline(box)) }),
    [],
  );

  const paths = useMemo(() => {
    const pathOf = (test: (item: TreeItem) => unknown): string =>
      items
        .filter(test)
        .flatMap((item) => layout.boxes.get(item.key) ?? [])
        .map(outline)
        .join('');
    return {
      edges: layout.edges.map(({ from, to }) => `M${from.join()}L${to.join()}`).join(''),
      nodes: pathOf(() => true),
      changed: pathOf(({ node }) => node.change),
      sensitive: pathOf(({ node }) => node.nullHandling),
      selected: pathOf(({ key }) => key === selected),
    };
  }, [layout, items, selected]);

  function pan(event: PointerEvent<SVGSVGElement>): void {
    if (event.buttons !== 1) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    const toTree = event.currentTarget.getScreenCTM()!.inverse();
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toTree);
    onPanTo([Math.max(left, Math.min(x, right)), Math.max(top, Math.min(y, bottom))]);
  }

  const { left, top, right, bottom } = grow(layout.bounds, PADDING);
  return (
    <svg
      className={styles.overview}
      style={{ visibility: hidden ? 'hidden' : undefined }}
      role="img"
      aria-label="Overview of the plan"
      viewBox={[left, top, right - left, bottom - top].join(' ')}
      // Stretched, since a big plan is a long strip one way or the other.
      preserveAspectRatio="none"
      onPointerDown={pan}
      onPointerMove={pan}
    >
      {Object.entries(paths).map(([part, path]) => (
        <path key={part} data-part={part} d={path} />
      ))}
      <path ref={frame} data-part="frame" />
    </svg>
  );
}
