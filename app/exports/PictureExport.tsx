import { useState, type ReactNode } from 'react';
import type { Plans } from '../store/playground.ts';
import { Button } from '../ui/Button.tsx';
import { download } from '../ui/download.ts';
import { messageOf } from '../ui/messageOf.ts';
import styles from './ExportDialog.module.css';
import { addressOf, drawTrees, toPng, type Picture } from './treePicture.ts';

function draw({ view, step }: Plans): Picture {
  return drawTrees([
    { caption: step === 'all' ? 'As written' : `Before step ${step + 1}`, root: view.before.root },
    { caption: step === 'all' ? 'Optimized' : `After step ${step + 1}`, root: view.after.root },
  ]);
}

export function PictureExport({ plans, file }: { plans: Plans; file: string }): ReactNode {
  const [picture] = useState(() => draw(plans));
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
