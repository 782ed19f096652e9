import { useMemo, useState, type ReactNode } from 'react';
import type { ExportSource } from '../../engine/protocol.ts';
import { useComparison } from '../compare/useComparison.ts';
import { linkIfItFits } from '../links/currentLink.ts';
import { useRulesTab } from '../store/ownRules.ts';
import { analysisOf, usePlayground, useTab } from '../store/playground.ts';
import { useShownProof } from '../store/shownProof.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { Segmented } from '../ui/Segmented.tsx';
import styles from './ExportDialog.module.css';
import { formatsFor, pairFormats, ruleFormats, type Format } from './formats.ts';
import {
  PAIR_CAPTIONS,
  PictureExport,
  stepCaptions,
  type PicturedPlans,
} from './PictureExport.tsx';
import { TextExport } from './TextExport.tsx';

export default function ExportDialog({ onClose }: { onClose: () => void }): ReactNode {
  const tab = useTab();
  return (
    <Dialog title="Export" wide onClose={onClose}>
      {tab === 'optimize' && <OfOptimization />}
      {tab === 'compare' && <OfComparison />}
      {tab === 'rules' && <OfRule />}
    </Dialog>
  );
}

function OfOptimization(): ReactNode {
  const plans = usePlayground(({ plans: shown, scenario }) =>
    shown?.answer.scenario === scenario ? shown : undefined,
  );
  const analysis = analysisOf(plans?.answer);
  const formats = useMemo(
    () => plans && analysis && formatsFor(analysis, plans.step, linkIfItFits()),
    [plans, analysis],
  );
  if (!plans || !formats) return <p>There is nothing to export until the query has run.</p>;
  const pictured = {
    view: plans.view,
    captions: stepCaptions(plans.step),
    showsStep: plans.step !== 'all',
  };
  return <Formats formats={formats} source={plans.answer.scenario} pictured={pictured} />;
}

function OfComparison(): ReactNode {
  const { answer, run } = useComparison();
  const proof = useShownProof(({ report }) => report);
  const formats = useMemo(() => answer && pairFormats(linkIfItFits(), proof), [answer, proof]);
  if (run.status === 'running' || run.status === 'slow') return <p>Comparing…</p>;
  if (!answer || !formats || answer.report.verdict === 'error') {
    return <p>There is nothing to export until both queries have run.</p>;
  }
  const pictured = { view: answer.report.plans, captions: PAIR_CAPTIONS };
  return <Formats formats={formats} source={answer.pair} pictured={pictured} />;
}

function OfRule(): ReactNode {
  const answer = useRulesTab((state) => state.answer);
  const formats = useMemo(() => answer && ruleFormats(linkIfItFits()), [answer]);
  if (!answer || !formats) {
    return <p>There is nothing to export until the rule has been checked.</p>;
  }
  return <Formats formats={formats} source={answer} />;
}

interface Contents {
  readonly source: ExportSource;
  readonly pictured?: PicturedPlans;
}

function Formats({ formats, ...contents }: Contents & { formats: readonly Format[] }): ReactNode {
  const [title, setTitle] = useState(formats[0].title);
  const format = formats.find((each) => each.title === title) ?? formats[0];
  return (
    <div className={styles.layout}>
      <div className={styles.formats}>
        <Segmented
          label="Format"
          options={formats.map((each) => ({ value: each.title, label: each.title }))}
          value={title}
          onChange={setTitle}
        />
      </div>
      <Variants key={title} format={format} {...contents} />
    </div>
  );
}

function Variants({ format, source, pictured }: Contents & { format: Format }): ReactNode {
  const { purpose, variants, usual = 0 } = format;
  const [chosen, setChosen] = useState(usual);
  const { request, file } = variants[chosen];
  return (
    <>
      <div className={styles.heading}>
        <p>{purpose}</p>
        {variants.length > 1 && (
          <select
            aria-label="Variant"
            value={chosen}
            onChange={(event) => setChosen(Number(event.target.value))}
          >
            {variants.map(({ label }, index) => (
              <option key={label} value={index}>
                {label}
              </option>
            ))}
          </select>
        )}
      </div>
      {request ? (
        <TextExport key={file} source={source} request={request} file={file} />
      ) : (
        pictured && <PictureExport pictured={pictured} file={file} />
      )}
    </>
  );
}
