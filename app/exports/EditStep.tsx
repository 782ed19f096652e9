import { useState, type ComponentProps, type ReactNode } from 'react';
import type { Scenario } from '../../engine/protocol.ts';
import { isEmbedded } from '../store/embedded.ts';
import { isInLesson, usePlayground } from '../store/playground.ts';
import { editStepAsSql } from '../store/search.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { messageOf } from '../ui/messageOf.ts';

const LABEL = 'Edit this step as SQL';

interface EditStepProps extends ComponentProps<typeof Button> {
  readonly scenario: Scenario;
  /** How many of the optimizer's steps the plan has been through. */
  readonly steps: number;
}

/** Opens Compare with the query on one side, and one of its plans on the other. */
export function EditStep({ scenario, steps, ...look }: EditStepProps): ReactNode {
  const [problem, setProblem] = useState<string>();
  const canCompare = usePlayground(({ view }) => !isEmbedded && !isInLesson(view));
  if (!canCompare) return null;

  function edit(): void {
    editStepAsSql(scenario, steps).then(setProblem, (error: unknown) =>
      setProblem(messageOf(error)),
    );
  }

  return (
    <>
      <Button {...look} onClick={edit}>
        {LABEL}
      </Button>
      {problem !== undefined && (
        <Dialog title={LABEL} onClose={() => setProblem(undefined)}>
          <p role="alert">{problem}</p>
        </Dialog>
      )}
    </>
  );
}
