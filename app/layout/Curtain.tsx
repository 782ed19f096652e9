import type { ReactNode } from 'react';
import { hideResults, useIsHidden } from '../store/curtain.ts';
import { usePlayground } from '../store/playground.ts';
import { Button } from '../ui/Button.tsx';
import { Placeholder } from '../ui/Placeholder.tsx';
import { Verdict } from '../verdict/Verdict.tsx';

/** Stands in for hidden results. A query that cannot be planned has none, so its error is shown. */
export function Curtain(): ReactNode {
  const hasProblem = usePlayground(
    ({ answer, run }) => answer?.report.verdict === 'error' || run.status === 'failed',
  );
  return (
    <>
      {hasProblem && <Verdict />}
      <Placeholder title="The results are hidden. Which rows come back?">
        <p>A link that is copied now opens with them hidden too.</p>
        <Button variant="primary" onClick={() => hideResults(false)}>
          Reveal
        </Button>
      </Placeholder>
    </>
  );
}

export function CurtainButton(): ReactNode {
  const isHidden = useIsHidden();
  return (
    <Button variant="quiet" size="small" onClick={() => hideResults(!isHidden)}>
      {isHidden ? 'Show results' : 'Hide results'}
    </Button>
  );
}
