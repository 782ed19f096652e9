/** The calls over one group of rows, be it a GROUP BY's or a window's frame. */
import type { AggregateFunction } from '../../functions/signature.ts';
import type { AggregateCall, WindowCall } from '../../plan/node.ts';
import { code, say } from '../../plan/phrase.ts';
import { printCall } from '../../plan/printNode.ts';
import { neverNull } from '../fact.ts';
import { all, any, implies, not, variable, type Formula } from '../logic/formula.ts';
import { contentOf, countContent, type Content } from './content.ts';
import { rulingOut, type Premise } from './given.ts';
import type { Scope } from './rows.ts';
import { isTrue, type Logical, type Meaning, type Reason } from './value.ts';

/** Each pair of tallies costs a question. */
const MOST_COMPARED = 16;

type Call = AggregateCall | WindowCall;

/** How many of the group's rows give a call a value. */
interface Tally {
  readonly call: Call;
  /** The identities of its argument and its FILTER. */
  readonly of: readonly (object | undefined)[];
  /** That the row which stands for the input is one of them. */
  readonly counts: Formula;
  readonly isZero: Formula;
  readonly size: Content;
}

export class Group {
  private readonly scope: Scope;
  private readonly isEmpty: Formula;
  private readonly holdsRow: boolean;
  private readonly size: Content;
  private readonly tallies: Tally[] = [];

  /** `holdsRow`: unless the group is empty, the row that stands for the input is in it. */
  constructor(scope: Scope, isEmpty: Formula, holdsRow: boolean) {
    this.scope = scope;
    this.isEmpty = isEmpty;
    this.holdsRow = holdsRow;
    this.size = countContent(isEmpty);
  }

  /** `allowed` is what the call's rule says, which does not know how many values there are. */
  meaningOf(call: Call, fn: AggregateFunction, allowed: Reason): Meaning {
    const result = this.resultOf(call, fn);
    const reason: Reason = (given) => {
      const fact = allowed(given);
      const premises = fact.nullable ? given.refutation(result.isNull) : undefined;
      if (!premises?.length) return fact;
      const name = code(printCall(call));
      return neverNull('counted', () => say`${rulingOut(premises)} too few values for ${name}`);
    };
    return { ...result, reason };
  }

  private resultOf(call: Call, fn: AggregateFunction): Logical {
    const unknown = contentOf(call.column.type);
    if (fn.fewestValues === Infinity) return { isNull: variable(), content: unknown };
    if (fn.keepsNulls && fn.fewestValues > 0) {
      const takesEveryRow =
        fn.fewestValues === 1 && !call.filter && !('ignoreNulls' in call && call.ignoreNulls);
      return { isNull: any([this.isEmpty, !takesEveryRow && variable()]), content: unknown };
    }
    const { isZero, size: ofAll } = this.tallyOf(call);
    const size = call.distinct ? countContent(isZero) : ofAll;
    if (fn.fewestValues === 0) {
      return {
        isNull: false,
        content: fn.name === 'count' && call.args.length < 2 ? size : unknown,
      };
    }
    if (fn.fewestValues === 1) return { isNull: isZero, content: unknown };
    // A correlation is also NULL where one of its two arguments does not vary.
    const hasTooFew = call.args.length === 1 ? size.isBelow(fn.fewestValues - 1, true) : variable();
    return { isNull: any([isZero, hasTooFew]), content: unknown };
  }

  /** Where each row with a value for one call has one for another, so has the group. */
  premises(): Premise[] {
    const tallies = this.tallies.slice(0, MOST_COMPARED);
    return tallies.flatMap((wider) =>
      this.whereCounted(
        wider.counts,
        not(wider.isZero),
        tallies.filter((each) => each !== wider),
      ),
    );
  }

  /** That `ofGroup` holds wherever a call has a value that only a row with `ofRow` can give. */
  whereCounted(
    ofRow: Formula,
    ofGroup: Formula,
    tallies = this.tallies.slice(0, MOST_COMPARED),
  ): Premise[] {
    return tallies
      .filter(({ counts }) => !this.scope.given.allows(all([counts, not(ofRow)])))
      .map(({ call, isZero }) => ({
        holds: implies(not(isZero), ofGroup),
        kind: 'counted',
        source: () => say`the rows that ${code(printCall(call))} takes in`,
      }));
  }

  private tallyOf(call: Call): Pick<Tally, 'isZero' | 'size'> {
    const { scope, isEmpty } = this;
    const [argument, filter] = [call.args.at(0), call.filter].map((e) => e && scope.valueOf(e));
    const of = [argument?.identity, filter?.identity];
    const known = this.tallies.find((each) => each.of.every((identity, i) => identity === of[i]));
    if (known) return known;
    const counts = all([not(argument?.isNull ?? false), filter ? isTrue(filter) : true]);
    if (!scope.given.allows(not(counts))) return { isZero: isEmpty, size: this.size };
    const isZero = any([isEmpty, all([variable(), !this.holdsRow || not(counts)])]);
    const tally = { call, of, counts, isZero, size: countContent(isZero) };
    this.tallies.push(tally);
    return tally;
  }
}
