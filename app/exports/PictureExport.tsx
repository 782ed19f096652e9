import { useState, type ReactNode } from 'react';
import type { StepView } from '../../engine/protocol.ts';
import { Button } from '../ui/Button.tsx';
import { download } from '../ui/download.ts';
import { messageOf } from '../ui/messageOf.ts';
import styles from './ExportDialog.module.css';
import { addressOf, drawTrees, toPng, type Picture } from './treePicture.ts';

type Captions = Readonly<Record<'before' | 'after', string>>;

export interface PicturedPlans {
  readonly view: StepView;
  readonly captions: Captions;
}

export const PAIR_CAPTIONS: Captions = { before: 'Query A', after: 'Query B' };

export function stepCaptions(step: number | 'all'): Captions {
  if (step === 'all') return { before: 'As written', after: 'Optimized' };
  return { before: `Before step ${step + 1}`, after: `After step ${step + 1}` };
}

function draw({ view, captions }: PicturedPlans): Picture {
  return drawTrees([
    { caption: captions.before, root: view.before.root },
    { caption: captions.after, root: view.after.root },
  ]);
}

export function PictureExport({
  pictured,
  file,
}: {
  pictured: PicturedPlans;
  file: string;
}): ReactNode {
  const [picture] = useState(() => draw(pictured));
  const [problem, setProblem] = useState('');

  async function save(): Promise<void> {
    try {
      const isPng = file.endsWith('.png');
      download(
        isPng ? await toPng(picture) : new Blob([picture.svg], { type: 'image/svg+xml' }),
        file,
      );
    } catch (error) {
      setProblem(`The picture could not be made. ${messageOf(error)}`);
    }
  }

  return (
    <>
      <img className={styles.preview} src={addressOf(picture)} alt="The two plan trees" />
      <div className={styles.actions}>
        <span aria-live="polite">{problem}</span>
        <Button variant="primary" onClick={() => void save()}>
          Download
        </Button>
      </div>
    </>
  );
}
