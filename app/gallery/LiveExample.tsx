import { useCallback, useState, type ReactNode } from 'react';
import type { BugEntry, Report, Scenario } from '../../engine/protocol.ts';
import { encodeLink } from '../../engine/workbench/links/link.ts';
import { ResultDiffView } from '../results/ResultDiffView.tsx';
import { engineQueue } from '../store/engine.ts';
import { exampleHash, openHash } from '../store/navigation.ts';
import { useRequest } from '../store/useRequest.ts';
import { Button } from '../ui/Button.tsx';
import { PhraseText } from '../ui/PhraseText.tsx';
import { Segmented } from '../ui/Segmented.tsx';
import { Banner, type BannerContent } from '../verdict/Banner.tsx';
import { REPLAY_MODES, type ReplayMode } from '../verdict/Replay.tsx';
import styles from './LiveExample.module.css';
import { EVIDENCE_MEANINGS } from './wording.ts';

function scenarioOf({ id, example }: BugEntry, mode: ReplayMode): Scenario {
  return { ...example, options: { bugs: mode === 'bug' ? [id] : [] } };
}

function hashOf(bug: BugEntry, mode: ReplayMode): string {
  if (mode === 'bug') return exampleHash(bug.id);
  return encodeLink({ scenario: scenarioOf(bug, mode), view: { fixed: [bug.id] } });
}

function bannerOf(answer: Report | undefined, mode: ReplayMode): BannerContent {
  if (!answer) return { headline: 'Running…' };
  if (answer.verdict === 'error') return { verdict: 'error', headline: answer.problem.message };
  const optimizer =
    mode === 'bug'
      ? 'Our optimizer, with the model switched on.'
      : 'Our own sound optimizer: this fix is ours.';
  return {
    verdict: answer.verdict,
    headline: answer.headline,
    detail: (
      <>
        {optimizer} <PhraseText phrase={answer.detail} />
      </>
    ),
  };
}

/** Runs a bug's example beside the user's own scenario, which it leaves alone. */
export function LiveExample({ bug }: { bug: BugEntry }): ReactNode {
  const [mode, setMode] = useState<ReplayMode>('bug');
  const {
    value: answer,
    error,
    status,
  } = useRequest(
    useCallback(
      (signal: AbortSignal) =>
        engineQueue.call<Report>((api) => api.reportAside(scenarioOf(bug, mode)), { signal }),
      [bug, mode],
    ),
  );
  const [answeredMode, setAnsweredMode] = useState(mode);
  if (status === 'done' && answeredMode !== mode) setAnsweredMode(mode);

  return (
    <section className={styles.example} aria-label={`Live example: ${bug.title}`}>
      <div className={styles.header}>
        <h4>{bug.title}</h4>
        <Segmented label="Replay" options={REPLAY_MODES} value={mode} onChange={setMode} />
        <Button variant="primary" onClick={() => openHash(hashOf(bug, mode))}>
          Open with its plans
        </Button>
      </div>
      <p className={styles.evidence}>
        <strong>Evidence: {bug.evidence}.</strong> {EVIDENCE_MEANINGS[bug.evidence]}
      </p>
      {error ? (
        <Banner verdict="error" headline={error} />
      ) : (
        <Banner {...bannerOf(answer, answeredMode)} />
      )}
      <div className={styles.script}>
        <Sql label="Query" text={bug.example.query} />
        {bug.example.setup && <Sql label="Data" text={bug.example.setup} />}
      </div>
      <div className={styles.results}>
        {answer && 'diff' in answer && <ResultDiffView {...answer} />}
      </div>
    </section>
  );
}

function Sql({ label, text }: { label: string; text: string }): ReactNode {
  return (
    <figure>
      <figcaption>{label}</figcaption>
      <pre>{text.trimEnd()}</pre>
    </figure>
  );
}
