import {
  DIALECT_NAMES,
  type Analysis,
  type Dialect,
  type ExportRequest,
  type ProofReport,
} from '../../engine/protocol.ts';

/** One thing that can be exported. A picture is drawn in the page, and has no request. */
export interface Variant {
  readonly label: string;
  readonly file: string;
  readonly request?: ExportRequest;
}

export interface Format {
  readonly title: string;
  readonly purpose: string;
  readonly variants: readonly Variant[];
  /** The variant to start with. */
  readonly usual?: number;
}

function markdown(purpose: string, link: string | undefined, claim?: readonly string[]): Format {
  const request = { format: 'markdown', link, claim } as const;
  return {
    title: 'Markdown',
    purpose,
    variants: [{ label: 'Markdown', file: 'report.md', request }],
  };
}

function sqllogictest(purpose: string): Format {
  const variants = (['datafusion', 'duckdb'] as const).map((flavour): Variant => ({
    label: DIALECT_NAMES[flavour],
    file: flavour === 'duckdb' ? 'scenario.test' : 'scenario.slt',
    request: { format: 'sqllogictest', flavour },
  }));
  return { title: 'sqllogictest', purpose, variants };
}

function script(queries: string): Format {
  return {
    title: 'SQL script',
    purpose: `The tables, their rows and ${queries}, for an engine's own shell.`,
    variants: (Object.keys(DIALECT_NAMES) as Dialect[]).map((dialect) => ({
      label: DIALECT_NAMES[dialect],
      file: `scenario.${dialect}.sql`,
      request: { format: 'script', dialect },
    })),
  };
}

function planAsSql({ steps }: Analysis, step: number | 'all'): Format {
  const plans = ['As written', ...steps.map(({ title }, i) => `After step ${i + 1}: ${title}`)];
  return {
    title: 'Plan as SQL',
    purpose: 'The plan operator by operator, to show a rewrite on a real engine.',
    variants: plans.map((label, count) => ({
      label,
      file: `step-${count}.sql`,
      request: { format: 'plan', steps: count },
    })),
    usual: step === 'all' ? steps.length : step + 1,
  };
}

const TREES: Format = {
  title: 'Trees',
  purpose: 'The two plans on show, as a picture.',
  variants: [
    { label: 'SVG', file: 'plans.svg' },
    { label: 'PNG', file: 'plans.png' },
  ],
};

function csv(labels: Readonly<Record<'original' | 'optimized', string>>): Format {
  const variants = (['original', 'optimized'] as const).map((result): Variant => ({
    label: labels[result],
    file: `${labels[result].toLowerCase().replace(' ', '-')}.csv`,
    request: { format: 'csv', result },
  }));
  return { title: 'Results as CSV', purpose: 'All the rows of one result.', variants };
}

export function formatsFor(
  analysis: Analysis,
  step: number | 'all',
  link: string | undefined,
): Format[] {
  return [
    markdown(
      'For an issue: the setup, the query, both results, the guilty step and the link.',
      link,
    ),
    sqllogictest('A regression test with the right rows.'),
    script('the query'),
    planAsSql(analysis, step),
    TREES,
    csv({ original: 'As written', optimized: 'Optimized' }),
  ];
}

/** The reach of a claim, and all that it leans on. */
function claimOf(proof: ProofReport | undefined): string[] {
  if (!proof || !('provisos' in proof)) return [];
  const { headline, detail, assumptions, provisos } = proof;
  const paragraphs = [[headline, detail], assumptions.map(({ sentence }) => sentence), provisos];
  return paragraphs.map((sentences) => sentences.join(' ').trim()).filter((text) => text !== '');
}

export function pairFormats(link: string | undefined, proof: ProofReport | undefined): Format[] {
  return [
    markdown(
      'For an issue: the setup, both queries, their results on its rows, and the link.',
      link,
      claimOf(proof),
    ),
    sqllogictest('A regression test with the rows of each query.'),
    script('both queries'),
    TREES,
    csv({ original: 'Query A', optimized: 'Query B' }),
  ];
}

export function ruleFormats(link: string | undefined): Format[] {
  return [
    markdown(
      'For a review: the rule, the verdict, the guards, a counterexample and the link.',
      link,
    ),
    sqllogictest('For each guard, a case that fails if the rule fires without it.'),
  ];
}
