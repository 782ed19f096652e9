import { useMemo, type ReactNode } from 'react';
import type { Mark } from '../editor/surface.ts';
import { TextEditor } from '../editor/TextEditor.tsx';
import {
  editRuleText,
  endRuleJump,
  openRule,
  ruleOnShow,
  selectRuleAt,
  useRulesTab,
} from '../store/ownRules.ts';
import { usePlayground } from '../store/playground.ts';
import { Pane } from '../ui/Pane.tsx';
import { PanelHeader } from '../ui/PanelHeader.tsx';
import { READY_RULES } from './ready.ts';
import styles from './Rules.module.css';
import type { RuleCheck } from './useRuleCheck.ts';

export function RuleEditor({ reading }: Pick<RuleCheck, 'reading'>): ReactNode {
  const { text, at = 0 } = usePlayground(ruleOnShow);
  const jump = useRulesTab((state) => state.jump);
  const problem = reading?.of.text === text ? reading.problem : undefined;
  const marks = useMemo(
    (): Mark[] =>
      problem?.span ? [{ span: problem.span, message: problem.message, severity: 'error' }] : [],
    [problem],
  );
  const names = reading?.names ?? [];
  return (
    <Pane label="Rule panel">
      <PanelHeader title="Rule">
        {names.length > 1 && (
          <select
            className={styles.select}
            aria-label="The rule to check"
            value={at < names.length ? at : 0}
            onChange={(event) => selectRuleAt(Number(event.target.value))}
          >
            {names.map((name, index) => (
              <option key={index} value={index}>
                {name}
              </option>
            ))}
          </select>
        )}
        <ReadyRules text={text} />
      </PanelHeader>
      <TextEditor
        name="rule"
        language="rule"
        label="Rule"
        placeholder="Write a rule with name, given, from, to and when"
        text={text}
        onChange={editRuleText}
        marks={marks}
        jump={jump}
        onJumped={endRuleJump}
      />
    </Pane>
  );
}

function ReadyRules({ text }: { text: string }): ReactNode {
  const isReady = READY_RULES.some(({ rules }) => rules.some((rule) => rule.text === text));
  return (
    <label className={styles.ready}>
      Ready rules{' '}
      <select
        className={styles.select}
        value={isReady ? text : ''}
        onChange={(event) => openRule(event.target.value)}
      >
        <option value="" disabled>
          Choose one
        </option>
        {READY_RULES.map(({ title, rules }) => (
          <optgroup key={title} label={title}>
            {rules.map((rule) => (
              <option key={rule.title} value={rule.text}>
                {rule.title}
              </option>
            ))}
          </optgroup>
        ))}
      </select>
    </label>
  );
}
