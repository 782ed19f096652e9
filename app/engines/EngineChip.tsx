import type { ReactNode } from 'react';
import { useLoading, type Loading } from '../store/downloads.ts';
import { Button } from '../ui/Button.tsx';
import { Icon } from '../ui/Icon.tsx';
import styles from './SecondOpinions.module.css';
import type { Asked } from './useConsultation.ts';
import { outcomeOf, sizeOf, stanceOf } from './wording.ts';

const ICONS = { agrees: 'check', differs: 'notEqual', silent: 'minus' } as const;

interface EngineChipProps {
  readonly asked: Asked;
  /** The words "Run on" already stand before it. */
  readonly terse: boolean;
  readonly onOpen: () => void;
}

function activityOf({ ready, progress }: Loading): 'Running' | 'Loading' | 'Starting' {
  if (ready) return 'Running';
  return progress < 1 ? 'Loading' : 'Starting';
}

/** One button throughout, so that it keeps the focus: Run, then Stop, then the answer. */
export function EngineChip({ asked, terse, onOpen }: EngineChipProps): ReactNode {
  const { entry, state, run, stop } = asked;
  const { id, name, bytes } = entry;
  const loading = useLoading((all) => all[id]);

  if (state.status === 'done') {
    const stance = stanceOf(state.opinions);
    return (
      <span className={styles.chip} data-stance={stance}>
        <Button
          size="small"
          aria-haspopup="dialog"
          title="Show its rows, plan and SQL"
          onClick={onOpen}
        >
          <Icon name={ICONS[stance]} size={11} />
          {name} {loading.version}: {outcomeOf(state.opinions)}
        </Button>
      </span>
    );
  }
  if (state.status === 'working') {
    const activity = activityOf(loading);
    return (
      <span className={styles.chip}>
        <Button size="small" aria-label={`Stop ${name}`} onClick={stop}>
          <span className={styles.muted}>
            {activity} {name}
            {activity === 'Loading' && `, ${sizeOf(bytes)}`}
          </span>
          Stop
        </Button>
        <progress
          aria-label={`${activity} ${name}`}
          value={activity === 'Loading' ? loading.progress : undefined}
        />
      </span>
    );
  }
  return (
    <span className={styles.chip}>
      <Button size="small" title={`Runs a real ${name} here in your browser`} onClick={run}>
        <span>
          <span className={terse ? 'visually-hidden' : undefined}>Run on </span>
          {name}
        </span>{' '}
        {!loading.ready && <span className={styles.muted}>{sizeOf(bytes)}</span>}
      </Button>
    </span>
  );
}
