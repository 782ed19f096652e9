import {
  DIALECT_NAMES,
  type Analysis,
  type Dialect,
  type ExportRequest,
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

export function formatsFor(
  { steps }: Analysis,
  step: number | 'all',
  link: string | undefined,
): Format[] {
  const plans = ['As written', ...steps.map(({ title }, i) => `After step ${i + 1}: ${title}`)];
  return [
    {
      title: 'Markdown',
      purpose: 'For an issue: the setup, the query, both results, the guilty step and the link.',
      variants: [{ label: 'Markdown', file: 'report.md', request: { format: 'markdown', link } }],
    },
    {
      title: 'sqllogictest',
      purpose: 'A regression test with the right rows.',
      variants: (['datafusion', 'duckdb'] as const).map((flavour) => ({
        label: DIALECT_NAMES[flavour],
        file: flavour === 'duckdb' ? 'scenario.test' : 'scenario.slt',
        request: { format: 'sqllogictest', flavour },
      })),
    },
    {
      title: 'SQL script',
      purpose: "The tables, their rows and the query, for an engine's own shell.",
      variants: (Object.keys(DIALECT_NAMES) as Dialect[]).map((dialect) => ({
        label: DIALECT_NAMES[dialect],
        file: `scenario.${dialect}.sql`,
        request: { format: 'script', dialect },
      })),
    },
    {
      title: 'Plan as SQL',
      purpose: 'The plan operator by operator, to show a rewrite on a real engine.',
      variants: plans.map((label, count) => ({
        label,
        file: `step-${count}.sql`,
        request: { format: 'plan', steps: count },
      })),
      usual: step === 'all' ? steps.length : step + 1,
    },
    {
      title: 'Trees',
      purpose: 'The two plans on show, as a picture.',
      variants: [
        { label: 'SVG', file: 'plans.svg' },
        { label: 'PNG', file: 'plans.png' },
      ],
    },
    {
      title: 'Results as CSV',
      purpose: 'All the rows of one result.',
      variants: [
        {
          label: 'As written',
          file: 'as-written.csv',
          request: { format: 'csv', result: 'original' },
        },
        {
          label: 'Optimized',
          file: 'optimized.csv',
          request: { format: 'csv', result: 'optimized' },
        },
      ],
    },
  ];
}
