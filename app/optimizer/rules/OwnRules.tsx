import type { ReactNode } from 'react';
import { openRule, openRuleScenario, removeFromOptimizer } from '../../store/ownRules.ts';
import { analysisOf, usePlayground } from '../../store/playground.ts';
import { Button } from '../../ui/Button.tsx';
import panelStyles from '../OptimizerPanel.module.css';
import { activityOf, isInPlay } from './activity.ts';
import { RuleItem } from './RuleItem.tsx';
import styles from './Rules.module.css';
import { useRules } from './useRules.ts';

/** The rules that the user has put into the optimizer, each with its guards. */
export default function OwnRules(): ReactNode {
  const { rules = [] } = useRules();
  const analysis = usePlayground((state) => analysisOf(state.answer));
  const options = usePlayground((state) => state.scenario.options);
  return (
    <ul className={styles.own} aria-label="Your rules">
      {rules.map((rule, index) => {
        if (!rule.own) return null;
        const { text, example } = rule.own;
        const activity = activityOf(rule, analysis, options);
        return (
          <RuleItem key={index} rule={rule} activity={activity} request={undefined}>
            {analysis && !isInPlay(activity) && (
              <p>Nothing in this query has that form, with those types.</p>
            )}
            <div className={panelStyles.controls}>
              <Button size="small" onClick={() => openRule(text)}>
                Edit
              </Button>
              <Button size="small" onClick={() => removeFromOptimizer(rule.id)}>
                Remove
              </Button>
              {example && analysis && !isInPlay(activity) && (
                <Button size="small" onClick={() => openRuleScenario(example)}>
                  Try it on an example
                </Button>
              )}
            </div>
          </RuleItem>
        );
      })}
    </ul>
  );
}
