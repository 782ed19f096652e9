/** docs/proved-rules.md, from the verdicts on our own rewrites. */
import { readdirSync } from 'node:fs';
import { groupBy } from '../../base/groups.ts';
import type { Rule } from '../../optimize/rule.ts';
import { RULES } from '../../optimize/rules.ts';
import { UNSOUND, type Unsoundness, type Verdict } from './ownRewrites.ts';

export const PROVED_RULES = new URL('../../../docs/proved-rules.md', import.meta.url);
const RULE_FOLDERS = new URL('../../optimize/rules/', import.meta.url);
const LISTED: readonly Verdict[] = ['proved', 'bounded', 'unknown', 'different'];

/** A rule's family is the folder that it is in. */
async function families(): Promise<Map<string, Rule[]>> {
  const paths = readdirSync(RULE_FOLDERS, { recursive: true, encoding: 'utf8' })
    .filter((path) => /(?<!\.test)\.ts$/.test(path))
    .sort();
  const modules = await Promise.all(
    paths.map((path) => import(new URL(path, RULE_FOLDERS).href) as Promise<object>),
  );
  const exported = modules.map((module) => Object.values(module).flat() as Partial<Rule>[]);
  const pathOf = ({ id }: Rule): string =>
    paths[exported.findIndex((values) => values.some((value) => value.id === id))];
  return groupBy(RULES, (rule) => pathOf(rule).split(/[/\\]/)[0]);
}

const listOf = (items: readonly { id: string }[]): string =>
  items.map(({ id }) => `\`${id}\``).join(', ');

export async function ruleTable(verdictOn: (rule: Rule) => Verdict): Promise<string> {
  const rows = [...(await families())].flatMap(([family, rules]) => {
    const byVerdict = groupBy(rules, verdictOn);
    return LISTED.flatMap((verdict) => {
      const some = byVerdict.get(verdict);
      return some ? `| ${family} | ${verdict} | ${some.length} | ${listOf(some)} |` : [];
    });
  });
  return ['| Family | Verdict | Count | Rules |', '| --- | --- | --- | --- |', ...rows, ''].join(
    '\n',
  );
}

function unsoundSummary(kind: Unsoundness['kind'], unplanned: readonly Unsoundness[]): string {
  const [total, excepted] = [UNSOUND, unplanned].map((some) =>
    some.filter((each) => each.kind === kind),
  );
  const count = `${total.length - excepted.length} of ${total.length} are refuted.`;
  return excepted.length > 0
    ? `${count} The others stop the planner, so there is no plan to refute: ${listOf(excepted)}.`
    : count;
}

export function provedRulesPage(table: string, unplanned: readonly Unsoundness[]): string {
  return `# Which rules are proved

The [prover](proofs.md) is run on each step that a rule takes in its golden examples, from the plan before it to the plan after. A rule is listed under the weakest verdict of its steps. That is a claim about those queries on that schema, and not about the rule on every query.

\`npm run soundness:rules\` writes this page. It also tries the steps that other rules take in the examples, and fails if any step is refuted. \`npm test\` checks that the table is true.

- **proved**: equal on tables of any size.
- **bounded**: equal on small tables, which is up to 3 rows unless the solver runs out of steps.
- **unknown**: neither shown equal nor refuted.

<!-- prettier-ignore -->
${table}
## What is refuted

The solver alone, starting from empty tables, must find data on which each unsound plan differs from the plan as written.

- **Guards that protect the rows**, each on its example with the guard off: ${unsoundSummary('guard', unplanned)}
- **The gallery's bugs**, each on its example: ${unsoundSummary('bug', unplanned)}

The other guards keep a query from failing or from being slow, of which a proof says nothing.
`;
}
