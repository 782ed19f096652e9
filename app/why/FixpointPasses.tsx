import type { ReactNode } from 'react';
import type { FixpointPass } from '../../engine/protocol.ts';
import { FieldBadge } from '../ui/FieldBadge.tsx';
import styles from './Panels.module.css';

interface FixpointPassesProps {
  readonly title: string;
  readonly columns: readonly string[];
  readonly passes: readonly FixpointPass[];
}

/** How the planner settled which of a recursive CTE's columns may be NULL. */
export function FixpointPasses({ title, columns, passes }: FixpointPassesProps): ReactNode {
  const badges = (nullable: readonly boolean[]): ReactNode =>
    columns.map((name, column) => (
      <FieldBadge key={column} name={name} nullable={nullable[column]} />
    ));
  return (
    <div className={styles.passes}>
      <h3>{title}</h3>
      <ol>
        {passes.map(({ workTable, term }, index) => {
          const widens = term.some((nullable, column) => nullable && !workTable[column]);
          const ending = widens ? 'not settled, yet no pass follows' : 'settled';
          return (
            <li key={index}>
              Pass {index + 1}: work table {badges(workTable)} gives {badges(term)}{' '}
              <span className={widens && index === passes.length - 1 ? styles.wrong : undefined}>
                {index < passes.length - 1 ? 'so go again' : ending}
              </span>
            </li>
          );
        })}
      </ol>
    </div>
  );
}
