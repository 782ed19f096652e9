/** What the user can do with a rule of their own. */
import { create } from 'zustand';
import type {
  RuleAnswer,
  RuleExample,
  RuleText,
  Scenario,
  UserRule,
} from '../../engine/protocol.ts';
import { ALL_READY_RULES } from '../rules/ready.ts';
import { editOptions } from './edits.ts';
import { engine } from './engine.ts';
import { forkDraft, openPage, recordEdit, recordState } from './navigation.ts';
import { selectOptimizerTab } from './optimizerPanel.ts';
import { isBlank, usePlayground, type PlaygroundState } from './playground.ts';

const FIRST_RULE: RuleText = { text: ALL_READY_RULES[0].text };

/** The answer on show, for Export, and a request to put the editor's caret somewhere. */
export const useRulesTab = create<{ answer?: RuleAnswer; jump?: Readonly<{ offset: number }> }>(
  () => ({}),
);

export function ruleOnShow({ view }: PlaygroundState): RuleText {
  return view.rule ?? FIRST_RULE;
}

export function showRuleAnswer(answer: RuleAnswer | undefined): void {
  useRulesTab.setState({ answer });
}

export function jumpInRule(offset: number): void {
  useRulesTab.setState({ jump: { offset } });
}

export function endRuleJump(): void {
  useRulesTab.setState({ jump: undefined });
}

function changeRule(changes: Partial<RuleText>): void {
  usePlayground.setState((state) => ({
    view: { ...state.view, tab: 'rules', rule: { ...ruleOnShow(state), ...changes } },
  }));
}

export function editRuleText(text: string): void {
  changeRule({ text });
  recordEdit();
}

export function selectRuleAt(at: number): void {
  changeRule({ at });
  recordState();
}

/** A rule that the user has written stays behind in its draft. */
export function openRule(text: string): void {
  const state = usePlayground.getState();
  const { text: current } = ruleOnShow(state);
  const isOwn = !isBlank(current) && !ALL_READY_RULES.some((ready) => ready.text === current);
  if (isOwn && current !== text && state.origin?.kind === 'draft') forkDraft();
  changeRule({ text, at: undefined });
  recordState();
}

let lastSwitch = Promise.resolve();

/** Each waits for the one before, so that quick clicks all count. */
export function switchConditions(conditions: readonly string[], on: boolean): void {
  lastSwitch = lastSwitch
    .then(async () => {
      const before = ruleOnShow(usePlayground.getState());
      const text = await engine.switchConditions(before, conditions, on);
      if (ruleOnShow(usePlayground.getState()) !== before) return;
      changeRule({ text });
      recordState();
    })
    // The text has a mistake by now, which the verdict shows.
    .catch(() => {});
}

/** The rule comes along, so that the Rules tab still holds it. */
export function compareExample({ setup, left, right }: RuleExample): void {
  const { rule } = usePlayground.getState().view;
  openPage({
    scenario: { setup, query: left, options: {} },
    view: { tab: 'compare', otherQuery: right, rule },
  });
}

export function openRuleScenario(scenario: Scenario): void {
  openPage({ scenario, view: { rule: usePlayground.getState().view.rule } });
}

/** The switches of a rule go with it, as they would name nothing. */
function optionsWithout(name: string): Scenario['options'] {
  const { rules, disabledRules, disabledGuards } = usePlayground.getState().scenario.options;
  const unlessEmpty = <Item>(items: Item[] = []): Item[] | undefined =>
    items.length > 0 ? items : undefined;
  return {
    rules: unlessEmpty(rules?.filter((rule) => rule.name !== name)),
    disabledRules: unlessEmpty(disabledRules?.filter((id) => id !== name)),
    disabledGuards: unlessEmpty(disabledGuards?.filter((key) => !key.startsWith(`${name}/`))),
  };
}

/** It takes the place of an earlier rule of its name. */
export function addToOptimizer(rule: UserRule): void {
  const options = optionsWithout(rule.name);
  selectOptimizerTab('query');
  editOptions(
    { ...options, rules: [...(options.rules ?? []), rule] },
    { tab: 'optimize', step: undefined },
  );
}

export function removeFromOptimizer(name: string): void {
  editOptions(optionsWithout(name), { step: undefined });
}
