/** We follow PostgreSQL, so records meant for it are meant for us. */
const OUR_NAMES = new Set(['nullscope', 'postgres', 'postgresql']);

const COMPARISON = /^(\w+)(<>|!=|<=|>=|=|<|>)(.+)$/;

export type LoopVariables = ReadonlyMap<string, string>;

function holds(test: string, variables: LoopVariables): boolean {
  const comparison = COMPARISON.exec(test);
  if (comparison === null) return OUR_NAMES.has(test.toLowerCase());
  const [, name, operator, right] = comparison;
  const left = variables.get(name);
  if (operator === '=') return left === right;
  if (operator === '<>' || operator === '!=') return left !== right;
  const [a, b] = [Number(left), Number(right)];
  if (a === b) return operator.endsWith('=');
  return operator.startsWith('<') ? a < b : a > b;
}

/** `onlyif` and `skipif` name an engine or, in DuckDB's flavour, test loop variables. */
export function excludes(keyword: string, condition: string, variables: LoopVariables): boolean {
  const met = condition.split('&&').every((test) => holds(test, variables));
  return keyword === 'skipif' ? met : !met;
}
