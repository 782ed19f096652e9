import type { ReactNode } from 'react';
import { findRule } from '../../store/optimizerPanel.ts';
import { analysisOf, usePlayground } from '../../store/playground.ts';
import { switchRule } from '../../store/ruleSwitches.ts';
import { Switch } from '../../ui/Switch.tsx';
import panelStyles from '../OptimizerPanel.module.css';
import { activityOf, isInPlay, type Activity } from './activity.ts';
import { ActivityTags } from './ActivityTags.tsx';
import styles from './Rules.module.css';
import { useRules } from './useRules.ts';

/** In the order of the steps, and then those that made none. */
function placeOf({ steps }: Activity): number {
  return steps.at(0) ?? Number.MAX_SAFE_INTEGER;
}

/** A line for each rule that fired on the query, was held back, or is switched off. */
export function RulesInPlay(): ReactNode {
  const { rules } = useRules();
  const analysis = usePlayground((state) => analysisOf(state.analysed));
  const options = usePlayground((state) => state.scenario.options);
  if (!rules || !analysis) return null;

  const inPlay = rules
    .filter(({ own }) => !own)
    .map((rule) => ({ rule, activity: activityOf(rule, analysis, options) }))
    .filter(({ activity }) => isInPlay(activity))
    .toSorted((a, b) => placeOf(a.activity) - placeOf(b.activity));
  return (
    <>
      <div className={panelStyles.section}>
        <h3>
          {inPlay.length === 0
            ? `No ${options.rules ? 'other ' : ''}rule applies to this query`
            : 'Rules that fired or were held back'}
        </h3>
      </div>
      <ul className={styles.inPlay} aria-label="Fired or held back">
        {inPlay.map(({ rule, activity }) => (
          <li key={rule.id} className={styles.heading}>
            <Switch checked={!activity.isOff} onChange={(on) => switchRule(rule.id, on)}>
              {rule.title}
            </Switch>
            <ActivityTags activity={activity} onGuards={() => findRule(rule.id)} />
          </li>
        ))}
      </ul>
    </>
  );
}
