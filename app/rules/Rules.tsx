import type { ReactNode } from 'react';
import { Columns } from '../layout/Columns.tsx';
import { Output } from '../layout/Output.tsx';
import { Resizable } from '../layout/Resizable.tsx';
import { useIsNarrow } from '../layout/useIsNarrow.ts';
import layout from '../layout/Workspace.module.css';
import { usePlayground } from '../store/playground.ts';
import { HintNote } from '../tree/Notes.tsx';
import { PlanPair } from '../tree/PlanPair.tsx';
import { Evidence } from './Evidence.tsx';
import { GuardChoices } from './GuardChoices.tsx';
import { Mends } from './Mends.tsx';
import { PrestoStory } from './PrestoStory.tsx';
import { RuleEditor } from './RuleEditor.tsx';
import styles from './Rules.module.css';
import { RuleVerdict } from './RuleVerdict.tsx';
import { useRuleCheck } from './useRuleCheck.ts';

const INPUTS_WIDTH = 34;

const CAPTIONS = {
  titles: { before: 'Plan of “from”', after: 'Plan of “to”' },
  before: <HintNote />,
  after: 'Each placeholder stands for anything of its type that meets the guards.',
};

/** The "Rules" tab. */
export default function Rules(): ReactNode {
  return <RuleWorkspace key={usePlayground((state) => state.visit)} />;
}

function RuleWorkspace(): ReactNode {
  const check = useRuleCheck();
  const { reading, outline, answer, lastAnswer } = check;
  const isNarrow = useIsNarrow();
  const editor = <RuleEditor reading={reading} />;
  const guards = <GuardChoices {...check} />;
  const shown = lastAnswer && { report: lastAnswer.report, isStale: answer === undefined };
  const verdict = (
    <>
      <PrestoStory name={outline?.rule.name} />
      <RuleVerdict {...check} />
      {shown && <Mends {...shown} />}
    </>
  );
  const evidence = shown && <Evidence {...shown} />;
  const plans = outline && (
    <Output label="Plans" isStale={outline !== reading?.outline} resetKey={outline}>
      <PlanPair
        view={outline.plans}
        resultLabels={['Result of “from”', 'Result of “to”']}
        captions={CAPTIONS}
      />
    </Output>
  );

  if (isNarrow) {
    return (
      <>
        {verdict}
        <div className={styles.stacked}>
          {editor}
          {guards}
          <div>{evidence}</div>
          {plans}
        </div>
      </>
    );
  }
  const inputs = (
    <Resizable
      id="rule-inputs"
      orientation="vertical"
      parts={[
        { name: 'rule', size: 66, leastPixels: 120, content: editor },
        { name: 'guards', size: 34, leastPixels: 36, content: guards },
      ]}
    />
  );
  const outputs = (
    <section className={layout.outputs} aria-label="Whether the rule is sound">
      {verdict}
      {evidence}
      <div className={styles.plans}>{plans}</div>
    </section>
  );
  return <Columns inputs={inputs} outputs={outputs} width={INPUTS_WIDTH} />;
}
