import { useState, type ReactNode } from 'react';
import type { Job, Opinion, RealEngine } from '../../engine/protocol.ts';
import { PlanOutput } from '../pastePlan/PlanOutput.tsx';
import { useLoading } from '../store/downloads.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { Segmented } from '../ui/Segmented.tsx';
import { TabList, TabPanel, Tabs } from '../ui/Tabs.tsx';
import type { EngineEntry } from './catalogue.ts';
import styles from './OpinionDialog.module.css';
import { OpinionRows } from './OpinionRows.tsx';
import type { Consultation } from './session.ts';

const TABS = [
  { value: 'rows', label: 'Rows' },
  { value: 'plan', label: 'Its plan' },
  { value: 'sql', label: 'SQL it was given' },
];

const SIDES = [
  { value: '0', label: 'Query A' },
  { value: '1', label: 'Query B' },
];

/** More than this of a big table's INSERTs would only slow the page. */
const MOST_CHARACTERS = 20_000;

interface OpinionDialogProps {
  readonly answers: readonly (EngineEntry & Consultation)[];
  readonly engine: RealEngine;
  readonly onChoose: (engine: RealEngine) => void;
  readonly onClose: () => void;
}

/** One engine's rows against ours, its plan, and the SQL that it ran. */
export function OpinionDialog({
  answers,
  engine,
  onChoose,
  onClose,
}: OpinionDialogProps): ReactNode {
  const [tab, setTab] = useState('rows');
  const [side, setSide] = useState('0');
  const version = useLoading((all) => all[engine].version);
  const answer = answers.find(({ id }) => id === engine);
  if (!answer) return null;

  const { name, job, opinions } = answer;
  const position = Math.min(Number(side), opinions.length - 1);
  const opinion = opinions[position];
  const engines = answers.map(({ id, name: label }) => ({ value: id, label }));
  return (
    <Dialog title={`${name} ${version}`} wide onClose={onClose}>
      <Tabs className={styles.tabs} value={tab} onChange={setTab}>
        <div className={styles.choices}>
          <TabList label="What to show" tabs={TABS} />
          {opinions.length > 1 && (
            <Segmented label="Query" size="small" options={SIDES} value={side} onChange={setSide} />
          )}
          {engines.length > 1 && (
            <Segmented
              label="Engine"
              size="small"
              options={engines}
              value={engine}
              onChange={onChoose}
            />
          )}
        </div>
        <TabPanel value="rows" className={styles.panel}>
          <OpinionRows key={`${engine} ${side}`} name={name} opinion={opinion} notes={job.notes} />
        </TabPanel>
        <TabPanel value="plan" className={styles.panel}>
          <EnginePlan name={name} plan={opinion.plan} />
        </TabPanel>
        <TabPanel value="sql" className={styles.panel}>
          <GivenSql job={job} position={position} />
        </TabPanel>
      </Tabs>
    </Dialog>
  );
}

function EnginePlan({ name, plan }: { name: string; plan: Opinion['plan'] }): ReactNode {
  if (!plan) return <p className={styles.text}>{name} made no plan for this query.</p>;
  const [reading] = plan.readings;
  if (!reading.ok) {
    return <p className={styles.text}>Its plan cannot be drawn. {reading.message}</p>;
  }
  return <PlanOutput plans={plan} stage="final" />;
}

function GivenSql({ job, position }: { job: Job; position: number }): ReactNode {
  const setup = job.setup.map((statement) => `${statement};\n\n`).join('');
  const shown =
    setup.length > MOST_CHARACTERS
      ? `${setup.slice(0, MOST_CHARACTERS)}\n\n-- The rest of the setup is not shown.\n\n`
      : setup;
  return (
    <pre className={styles.sql} tabIndex={0}>
      {shown}
      {job.queries[position]};
    </pre>
  );
}
