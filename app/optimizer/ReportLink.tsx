import type { ReactNode } from 'react';
import type { BugEntry } from '../../engine/protocol.ts';

export function ReportLink({ bug }: { bug: BugEntry }): ReactNode {
  return (
    <a href={bug.url} target="_blank" rel="noreferrer">
      {bug.engine} {bug.report}
    </a>
  );
}
