/** Writes formulas as SMT-LIB text. */
import { groupBy } from '../../base/groups.ts';
import { OutOfReach } from '../outOfReach.ts';
import { sortAmong } from './logic.ts';
import { functionsIn, subtermsOf, type Sort, type Term } from './term.ts';

/** The script is copied onto the solver's stack. */
const LONGEST_SCRIPT = 6_000_000;

function numeralOf(whole: bigint): string {
  return whole < 0n ? `(- ${-whole})` : String(whole);
}

function leafOf(term: Term): string {
  const { constant, fn, id } = term;
  if (constant === undefined) return fn?.name ?? `v${id}`;
  if (typeof constant === 'boolean') return String(constant);
  const over = numeralOf(constant.over);
  return constant.under === 1n ? over : `(/ ${over} ${constant.under})`;
}

function sortsOfArguments({ operator, fn, args }: Term): readonly Sort[] {
  if (fn) return fn.params;
  if (operator === 'ite') return ['Bool', sortAmong(args.slice(1)), sortAmong(args.slice(1))];
  const sort = sortAmong(args);
  return args.map(() => sort);
}

const isLeaf = ({ args }: Term): boolean => args.length === 0;

/** Names every part with `let`, so that the text is no larger than the graph. */
class Writer {
  private readonly quantified = new Map<Term, string>();

  formula(term: Term): string {
    const parts = subtermsOf([term], ({ binds }) => !binds).filter((part) => !isLeaf(part));
    const depths = new Map<Term, number>();
    for (const part of parts) {
      const below = part.binds ? [] : part.args.map((arg) => depths.get(arg) ?? 0);
      depths.set(part, 1 + below.reduce((most, depth) => Math.max(most, depth), 0));
    }
    const layers = [...groupBy(parts, (part) => depths.get(part) ?? 0)].sort(([a], [b]) => a - b);
    const lets = layers.map(([, layer]) => {
      const bindings = layer.map((part) => `(t${part.id} ${this.definition(part)})`);
      return `(let (${bindings.join('')})`;
    });
    return `${lets.join('\n')} ${nameOf(term)}${')'.repeat(lets.length)}`;
  }

  private definition(term: Term): string {
    if (!term.binds) return callOf(term, nameOf);
    const text = this.quantified.get(term) ?? this.quantifier(term, term.binds);
    this.quantified.set(term, text);
    return text;
  }

  private quantifier({ args: [body, ...triggers] }: Term, binds: readonly Term[]): string {
    const variables = binds.map((each) => `(${leafOf(each)} ${each.sort})`).join('');
    const text = this.formula(body);
    if (text.length > LONGEST_SCRIPT) throw new OutOfReach('The formula grew too large.');
    const patterns = triggers.filter((each) => !isLeaf(each)).map((each) => callOf(each, leafOf));
    const marked = patterns.length > 0 ? `(! ${text} :pattern (${patterns.join(' ')}))` : text;
    return `(exists (${variables}) ${marked})`;
  }
}

function nameOf(term: Term): string {
  return isLeaf(term) ? leafOf(term) : `t${term.id}`;
}

function callOf(term: Term, write: (arg: Term) => string): string {
  const sorts = sortsOfArguments(term);
  const args = term.args.map((arg, i) =>
    arg.sort === 'Int' && sorts[i] === 'Real' ? `(to_real ${write(arg)})` : write(arg),
  );
  return `(${term.fn?.name ?? term.operator} ${args.join(' ')})`;
}

function declarationsFor(formula: Term): string[] {
  const parts = subtermsOf([formula]);
  const sorts = new Set(parts.map(({ sort }) => sort).filter((sort) => sort.startsWith('Row')));
  return [
    ...[...sorts].map((sort) => `(declare-sort ${sort} 0)`),
    ...functionsIn([formula]).map(
      (fn) => `(declare-fun ${fn.name} (${fn.params.join(' ')}) ${fn.returns})`,
    ),
    ...formula.free.map((each) => `(declare-const ${leafOf(each)} ${each.sort})`),
  ];
}

/** Its free variables are for the solver to choose. */
export function assertionOf(formula: Term): string {
  const text = [...declarationsFor(formula), `(assert ${new Writer().formula(formula)})`].join(
    '\n',
  );
  if (text.length > LONGEST_SCRIPT) throw new OutOfReach('The formula grew too large.');
  return text;
}
