import { useMemo, useState, type ReactNode } from 'react';
import type { NodePlace, StepView } from '../../engine/protocol.ts';
import { usePlayground } from '../store/playground.ts';
import { mayFitAsCards, sceneOfPair } from '../tree/scene.ts';
import { Button } from '../ui/Button.tsx';
import { download } from '../ui/download.ts';
import { messageOf } from '../ui/messageOf.ts';
import { Segmented } from '../ui/Segmented.tsx';
import styles from './ExportDialog.module.css';
import { addressOf, drawTrees, toPng, type PictureForm } from './treePicture.ts';

type Captions = Readonly<Record<NodePlace['side'], string>>;

export interface PicturedPlans {
  readonly view: StepView;
  readonly captions: Captions;
  readonly showsStep?: boolean;
}

export const PAIR_CAPTIONS: Captions = { before: 'Query A', after: 'Query B' };

export function stepCaptions(step: number | 'all'): Captions {
  if (step === 'all') return { before: 'As written', after: 'Optimized' };
  return { before: `Before step ${step + 1}`, after: `After step ${step + 1}` };
}

const FORMS = [
  { value: 'cards', label: 'Cards' },
  { value: 'outline', label: 'Outline' },
] as const;

export function PictureExport({
  pictured,
  file,
}: {
  pictured: PicturedPlans;
  file: string;
}): ReactNode {
  const { view, captions, showsStep = false } = pictured;
  const { before, after } = captions;
  const scene = useMemo(() => sceneOfPair(view, showsStep), [view, showsStep]);
  const onPage = usePlayground((state) => state.view.form);
  const [form, setForm] = useState<PictureForm>(
    (onPage ? onPage === 'cards' : mayFitAsCards(scene)) ? 'cards' : 'outline',
  );
  const picture = useMemo(
    () => drawTrees(scene, [before, after], form),
    [scene, before, after, form],
  );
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
        <Segmented label="Draw plans as" options={FORMS} value={form} onChange={setForm} />
        <span aria-live="polite">{problem}</span>
        <Button variant="primary" onClick={() => void save()}>
          Download
        </Button>
      </div>
    </>
  );
}
