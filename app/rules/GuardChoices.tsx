import type { ReactNode } from 'react';
import type { RuleReport } from '../../engine/protocol.ts';
import { addToOptimizer, switchConditions } from '../store/ownRules.ts';
import { Button } from '../ui/Button.tsx';
import { Pane } from '../ui/Pane.tsx';
import { PanelHeader } from '../ui/PanelHeader.tsx';
import { Switch } from '../ui/Switch.tsx';
import styles from './Rules.module.css';
import type { RuleCheck } from './useRuleCheck.ts';

function standingOf(condition: string, report: RuleReport | undefined): string | undefined {
  if (report?.spare.some((each) => each.condition === condition)) return 'not needed';
  return report?.needed.some((each) => each.condition === condition) ? 'needed' : undefined;
}

/** Each switch edits the rule's `when`. */
export function GuardChoices({ reading, outline, answer }: RuleCheck): ReactNode {
  const isCurrent = outline !== undefined && outline === reading?.outline;
  return (
    <Pane label="Guards">
      <PanelHeader title="Guards">
        {isCurrent && outline.notInOptimizer === undefined && (
          <Button size="small" onClick={() => addToOptimizer(outline.rule)}>
            Use in the optimizer
          </Button>
        )}
      </PanelHeader>
      <div className={styles.guards}>
        <fieldset disabled={!isCurrent} aria-label="The rule fires only if">
          {outline?.choices.map(({ condition, isChosen }) => (
            <Switch
              key={condition}
              checked={isChosen}
              onChange={(on) => switchConditions([condition], on)}
            >
              <code>{condition}</code>{' '}
              {isChosen && (
                <span className={styles.muted}>{standingOf(condition, answer?.report)}</span>
              )}
            </Switch>
          ))}
        </fieldset>
        <p className={styles.muted}>
          Under <code>when</code> you can also write <code>t.a references u.b</code>, or SQL such as{' '}
          <code>lo &lt;= hi</code>. {isCurrent && outline.notInOptimizer}
        </p>
      </div>
    </Pane>
  );
}
