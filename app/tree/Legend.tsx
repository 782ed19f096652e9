import type { ReactNode } from 'react';
import { Button } from '../ui/Button.tsx';
import { FieldBadge } from '../ui/FieldBadge.tsx';
import { Icon } from '../ui/Icon.tsx';
import { Popover } from '../ui/Popover.tsx';
import styles from './Legend.module.css';
import { ChangeTag, NullHandlingTag, QueryTag } from './NodeParts.tsx';

const NEVER_NULL = <FieldBadge name="x" nullable={false} />;
const MAY_BE_NULL = <FieldBadge name="x" nullable />;
const FALSE_CLAIM = <FieldBadge name="x" nullable={false} claimBroken />;

const ENTRIES: readonly (readonly [term: ReactNode, meaning: string])[] = [
  [NEVER_NULL, 'A field that is never NULL. Point at a field to see why.'],
  [MAY_BE_NULL, 'A field that may be NULL. Select a field to see its path, and where that begins.'],
  ['+3', 'The fields that the node only hands on, or has no room for. Select it to see them.'],
  [
    <QueryTag key="cte" query={{ kind: 'cte', name: 't', alias: 't' }} />,
    'The top of a CTE, a view or a derived table. Select the name to fold it.',
  ],
  [FALSE_CLAIM, 'The planner calls it never NULL, yet it held a NULL.'],
  ['probe', 'The side of a join whose rows look for a match: x in “x IN (subquery)”.'],
  ['build', 'The side that is gathered first and then searched: the subquery.'],
  ['mark', 'A semi join’s answer for each probe row: TRUE, FALSE or UNKNOWN (NULL).'],
  ['work table', 'The rows that a recursive CTE made last time round. The dashed loop feeds it.'],
  [
    <NullHandlingTag key="aware" label="null-aware" />,
    'In a pasted plan: it tells UNKNOWN from FALSE, as NOT IN needs.',
  ],
  [<ChangeTag key="added" change="added" />, 'The step added this node: + in an outline.'],
  [
    <ChangeTag key="changed" change="changed" />,
    'The step edited or moved this node: ~. What differs is highlighted.',
  ],
  [<ChangeTag key="removed" change="removed" />, 'The step removed or replaced this node: −.'],
  [
    <span key="rows" className={styles.wrong}>
      <Icon name="alert" size={11} /> 1 row
    </span>,
    'The step changed this count, and the result went wrong.',
  ],
];

/** The two badges that most need explaining, the more telling one last. */
export function NullabilityKey({ hasFalseClaim }: { hasFalseClaim?: boolean }): ReactNode {
  return (
    <span className={styles.key}>
      {!hasFalseClaim && <span>{NEVER_NULL} never NULL</span>}
      <span>{MAY_BE_NULL} may be NULL</span>
      {hasFalseClaim && <span>{FALSE_CLAIM} false claim</span>}
    </span>
  );
}

export function Legend(): ReactNode {
  const trigger = (
    <Button variant="quiet" size="small">
      Legend
    </Button>
  );
  return (
    <Popover label="Legend" trigger={trigger}>
      <dl className={styles.entries}>
        {ENTRIES.map(([term, meaning]) => (
          <div key={meaning}>
            <dt>{term}</dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
      <p className={styles.help}>
        Rows flow upward. Drag cards to pan, and pinch or hold <kbd>Ctrl</kbd> and scroll to zoom.{' '}
        <kbd>↑</kbd> <kbd>↓</kbd> move between nodes, <kbd>←</kbd> <kbd>→</kbd> fold and unfold,{' '}
        <kbd>Tab</kbd> reaches a node’s fields, <kbd>+</kbd> <kbd>-</kbd> zoom and <kbd>0</kbd>{' '}
        fits.
      </p>
    </Popover>
  );
}
