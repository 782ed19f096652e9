/** Joins, which every engine spells differently. */
import { detailOf, type ImportedNode } from '../model.ts';

export type JoinType =
  'inner' | 'cross' | 'left' | 'right' | 'full' | 'semi' | 'anti' | 'mark' | 'single' | 'unstated';

interface Join {
  readonly type: JoinType;
  /** For a semi, anti or mark join: the rows come from the second input. */
  readonly isReversed: boolean;
}

/** In the order of trying, since `RightAnti` is an anti join. */
const TYPES: readonly JoinType[] = [
  'anti',
  'semi',
  'mark',
  'single',
  'cross',
  'left',
  'right',
  'full',
];

const SYNONYMS = new Map<string, JoinType>([
  ['outer', 'full'],
  ['existencejoin', 'mark'],
]);

function isJoin({ name }: ImportedNode): boolean {
  // The second side of Spark's LateralJoin is a subquery in its arguments.
  if (name === 'LateralJoin') return false;
  return /join(?:exec)?$|^(?:Parallel )?Nested Loop|^(?:Cross.|Cartesian)Product$/i.test(name);
}

export function joinOf(node: ImportedNode): Join | undefined {
  if (!isJoin(node)) return undefined;
  // Presto's and Trino's SemiJoin keeps every row and adds a column, which a filter above tests.
  if (node.name === 'SemiJoin') return { type: 'mark', isReversed: false };
  const stated = detailOf(node, 'Join Type') ?? detailOf(node, 'join_type');
  // In DuckDB's LEFT_DELIM_JOIN, the side is the one whose duplicates are removed.
  const words = (stated ?? node.name.replace(/^\w+[_ ]DELIM/i, '')).toLowerCase();
  const named = SYNONYMS.get(words) ?? TYPES.find((each) => words.includes(each));
  const type = named ?? (node.isAbridged && stated === undefined ? 'unstated' : 'inner');
  return { type, isReversed: words.includes('right') };
}

export function describeJoin(node: ImportedNode, { type, isReversed }: Join): string {
  const [kept, other] = isReversed ? ['second', 'first'] : ['first', 'second'];
  const pairs = 'Pairs the rows that match';
  const effects: Record<JoinType, string> = {
    inner: 'Pairs the rows of its two inputs that match',
    cross: 'Pairs each row of one input with every row of the other',
    left: `${pairs}, and pads the first input’s other rows with NULLs`,
    right: `${pairs}, and pads the second input’s other rows with NULLs`,
    full: `${pairs}, and pads the other rows of both inputs with NULLs`,
    semi: `Keeps each row of the ${kept} input that has a match in the ${other}`,
    anti: `Keeps each row of the ${kept} input that has no match in the ${other}`,
    mark: `Gives each row of the ${kept} input a mark that says whether it has a match in the ${other}`,
    single: 'Gives each row the one matching row of a scalar subquery, or NULLs if there is none',
    unstated: 'Joins its two inputs in a way that the plan leaves out',
  };
  const method = METHODS.find(([pattern]) => pattern.test(node.name))?.[1];
  return method ? `${effects[type]}, ${method}.` : `${effects[type]}.`;
}

const METHODS: readonly (readonly [RegExp, string])[] = [
  [/hash/i, 'by looking keys up in a hash table'],
  [/merge|^IE[_ ]/i, 'by walking both inputs in sorted order'],
  [/nested.?loop|[_ ]NL[_ ]/i, 'by going through one input for each row of the other'],
  [/delim/i, 'running the correlated side once for each distinct outer value'],
  [/asof/i, 'taking the nearest value as the match'],
  [/positional/i, 'matching rows by their position'],
];
