import { memo, useId, type ReactNode } from 'react';
import styles from './Edges.module.css';
import type { Point } from './geometry.ts';
import type { Edge, Loop, TreeLayout } from './layout.ts';

const CORNER_RADIUS = 8;
const LABEL_OFFSET = 7;

interface EdgesProps {
  readonly layout: TreeLayout;
  /** The keys of the nodes whose edge upward a chosen field takes. */
  readonly lit: ReadonlySet<string>;
}

/** The lines between nodes. They only repeat what the tree's items say to a screen reader. */
export const Edges = memo(function Edges({ layout, lit }: EdgesProps): ReactNode {
  const arrowId = useId();
  return (
    <svg className={styles.edges} aria-hidden>
      <marker id={arrowId} markerWidth={6} markerHeight={6} refX={5} refY={3} orient="auto">
        <path className={styles.arrow} d="M0 0.5L5 3L0 5.5z" />
      </marker>
      {layout.edges.map((edge) => (
        <EdgeLine key={edge.key} edge={edge} isLit={lit.has(edge.key)} />
      ))}
      {layout.loops.map((loop) => (
        <LoopLine key={loop.key} loop={loop} arrowId={arrowId} />
      ))}
    </svg>
  );
});

function EdgeLine({ edge, isLit }: { edge: Edge; isLit: boolean }): ReactNode {
  const { from, to, role } = edge;
  const [fromX, fromY] = from;
  const [toX, toY] = to;
  const rail = fromY + (toY - fromY) * 0.4;
  const leansLeft = toX < fromX - 1;
  return (
    <>
      <path
        className={styles.line}
        data-lit={isLit}
        d={roundedPath([from, [fromX, rail], [toX, rail], to])}
      />
      {role && (
        <text
          x={leansLeft ? toX - LABEL_OFFSET : toX + LABEL_OFFSET}
          y={toY - 5}
          textAnchor={leansLeft ? 'end' : 'start'}
        >
          {role}
        </text>
      )}
    </>
  );
}

function LoopLine({ loop, arrowId }: { loop: Loop; arrowId: string }): ReactNode {
  const [x, y] = loop.labelAt;
  return (
    <g data-loop>
      <path className={styles.loop} d={roundedPath(loop.points)} markerEnd={`url(#${arrowId})`} />
      <text transform={`translate(${x} ${y}) rotate(90)`} textAnchor="middle">
        next iteration
      </text>
    </g>
  );
}

/** Joins horizontal and vertical runs with rounded corners. */
function roundedPath(points: readonly Point[]): string {
  const commands = points.map((point, index) => {
    if (index === 0) return `M${point.join()}`;
    if (index === points.length - 1) return `L${point.join()}`;
    const entry = stepToward(point, points[index - 1]);
    const exit = stepToward(point, points[index + 1]);
    return `L${entry.join()}Q${point.join()} ${exit.join()}`;
  });
  return commands.join('');
}

function stepToward([x, y]: Point, [toX, toY]: Point): Point {
  const share = Math.min(0.5, CORNER_RADIUS / Math.hypot(toX - x, toY - y));
  return [x + (toX - x) * share, y + (toY - y) * share];
}
