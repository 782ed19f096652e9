import type { ReactNode } from 'react';
import type { RuleEntry } from '../../../engine/protocol.ts';
import { analysisOf, usePlayground } from '../../store/playground.ts';
import { matchesSearch } from '../../ui/matchesSearch.ts';
import { SearchField } from '../../ui/SearchField.tsx';
import { Segmented } from '../../ui/Segmented.tsx';
import { activityOf, isInPlay } from './activity.ts';
import { RuleItem } from './RuleItem.tsx';
import styles from './Rules.module.css';
import { SwitchedOff } from './SwitchedOff.tsx';

export interface RuleFilter {
  readonly search: string;
  readonly scope: 'all' | 'query';
}

interface RuleBrowserProps {
  readonly rules: readonly RuleEntry[];
  readonly filter: RuleFilter;
  readonly onFilter: (filter: RuleFilter) => void;
  readonly sought?: Readonly<{ rule: string }>;
  /** More tools, beside the search. */
  readonly children?: ReactNode;
}

function textsOf({ id, title, summary, guards }: RuleEntry): string[] {
  return [id, title, summary, ...guards.flatMap(({ key, requires }) => [key, requires])];
}

export function RuleBrowser(props: RuleBrowserProps): ReactNode {
  const { rules, filter, onFilter, sought } = props;
  const analysis = usePlayground((state) => analysisOf(state.answer));
  const options = usePlayground((state) => state.scenario.options);

  const found = rules
    .filter((rule) => matchesSearch(filter.search, textsOf(rule)))
    .map((rule) => ({ rule, activity: activityOf(rule, analysis, options) }));
  const inPlay = found.filter(({ activity }) => isInPlay(activity));
  const shown = filter.scope === 'all' ? found : inPlay;
  const scopes = [
    { value: 'all', label: `All (${found.length})` },
    { value: 'query', label: `This query (${inPlay.length})` },
  ] as const;

  return (
    <div className={styles.browser}>
      <div className={styles.tools}>
        <SearchField
          label="Search the rules and guards"
          placeholder="Search"
          value={filter.search}
          onChange={(search) => onFilter({ ...filter, search })}
        />
        <Segmented
          label="Rules to list"
          size="small"
          options={scopes}
          value={filter.scope}
          onChange={(scope) => onFilter({ ...filter, scope })}
        />
        {props.children}
      </div>
      <ul className={styles.rules} aria-label="Rules">
        {shown.map(({ rule, activity }) => (
          <RuleItem
            key={rule.id}
            rule={rule}
            activity={activity}
            request={sought?.rule === rule.id ? sought : undefined}
          />
        ))}
        {shown.length === 0 && (
          <li className={styles.muted}>
            {found.length === 0
              ? 'No rule or guard matches this search.'
              : 'None of these rules fired or was held back on this query.'}
          </li>
        )}
      </ul>
      <SwitchedOff rules={rules} />
    </div>
  );
}
