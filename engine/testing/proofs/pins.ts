/** Formulas that hold symbolic values and tables to known ones. */
import { Encoder, type Subject } from '../../prove/encoder.ts';
import type { StoredRow } from '../../prove/encoding.ts';
import { OutOfReach } from '../../prove/outOfReach.ts';
import { identityOf } from '../../prove/rows/identity.ts';
import { isGeneric, mapRow, where, type Row } from '../../prove/rows/row.ts';
import { Summaries } from '../../prove/rows/summaries.ts';
import { sum } from '../../prove/smt/arithmetic.ts';
import { all, and, any, equal, ite, not } from '../../prove/smt/logic.ts';
import { forAll, rebuilt, substituting } from '../../prove/smt/quantifiers.ts';
import {
  apply,
  exactly,
  NO,
  subtermsOf,
  uninterpreted,
  unknown,
  YES,
  ZERO,
  type Sort,
  type Term,
} from '../../prove/smt/term.ts';
import { allAlike, mapTerms, termsOf, type Symbolic } from '../../prove/values/symbolic.ts';
import type { Rows, Table } from '../../search/tables.ts';
import type { Value } from '../../types/type.ts';

/** Each part by an equation, which the solver puts in its place at once. */
export function pin(encoder: Encoder, cell: Symbolic, value: Value): Term {
  if (value === null) {
    return cell.isNull;
  }
  const known = encoder.constants.encode(value, cell.type);
  const parts =
    known.special === ZERO ? termsOf : ({ isNull, special }: Symbolic) => [isNull, special];
  return all(parts(cell).map((term, i) => equal(term, parts(known)[i])));
}

/** That the table has just these rows, and the places after them are empty. */
function pinTable(encoder: Encoder, table: Table, places: readonly StoredRow[], rows: Rows): Term {
  const positions = [...encoder.tables.touched(table)];
  const pins = places.map(({ present, cell }, i) => {
    const values = rows[table.index].at(i);
    if (!values) {
      return not(present);
    }
    return and(present, ...positions.map((at) => pin(encoder, cell(at), values[at])));
  });
  return all(pins);
}

/** An encoder whose tables are pinned only after the plans were encoded, so that nothing folds. */
export interface Pinned {
  readonly encoder: Encoder;
  /** The rows that they stand for on these tables, none of which is generic. */
  readonly spelledOut: (rows: readonly Row[]) => readonly Row[];
  readonly pins: () => Term;
  /** What the formula comes to on these tables. */
  readonly grounded: (formula: Term) => Term;
}

export function pinnedUpToBound(subject: Subject, rows: Rows): Pinned {
  const encoder = new Encoder(subject, Math.max(1, ...rows.map(({ length }) => length)));
  const pinOwn = (table: Table): Term => pinTable(encoder, table, encoder.tables.own(table), rows);
  return {
    encoder,
    spelledOut: (each) => each,
    pins: () => all(subject.tables.map(pinOwn)),
    grounded: (formula) => formula,
  };
}

/** The values that a variable of each sort takes. */
type Domains = ReadonlyMap<Sort, readonly Term[]>;

const MOST_INSTANCES = 100;

function choicesFor(variables: readonly Term[], domains: Domains): Term[][] {
  let choices: Term[][] = [[]];
  for (const { sort } of variables) {
    const values = domains.get(sort);
    if (!values) {
      throw new OutOfReach('A variable has values without end.');
    }
    choices = choices.flatMap((chosen) => values.map((value) => [...chosen, value]));
    if (choices.length > MOST_INSTANCES) {
      throw new OutOfReach('There are too many instances.');
    }
  }
  return choices;
}

/** With each quantifier over rows written out, which the solver would be slow to do. */
function grounded(formula: Term, domains: Domains): Term {
  const done = new Map<Term, Term>();
  for (const term of subtermsOf([formula])) {
    const { binds } = term;
    const args = term.args.map((arg) => done.get(arg) ?? arg);
    if (binds?.every(({ sort }) => domains.has(sort))) {
      const choices = choicesFor(binds, domains);
      done.set(term, any(choices.map((values) => substituting(binds, values)(args[0]))));
    } else if (args.some((arg, i) => arg !== term.args[i])) {
      done.set(term, rebuilt(term, args));
    }
  }
  return done.get(formula) ?? formula;
}

/** A generic row is one row for each identity that its variables give it. */
function instancesOf(row: Row, domains: Domains): Row[] {
  const instances = choicesFor(row.variables, domains).map((values) => ({
    ...mapRow(row, substituting(row.variables, values)),
    variables: [],
  }));
  const isRepeat = (instance: Row, i: number): Term =>
    any(
      instances
        .slice(0, i)
        .map((earlier) =>
          and(earlier.present, allAlike(identityOf(earlier), identityOf(instance))),
        ),
    );
  return where(instances, (instance, i) => not(isRepeat(instance, i)));
}

/** The prover knows little of a total. Here it is also told what each one really is. */
class SpelledOutSummaries extends Summaries {
  readonly truths: Term[] = [];
  private readonly domains: Domains;

  constructor(encoder: Encoder, domains: Domains) {
    super(encoder);
    this.domains = domains;
  }

  override total(rows: readonly Row[], amountOf: (row: Row) => Term): Term {
    const total = super.total(rows, amountOf);
    if (!rows.some(isGeneric)) {
      return total;
    }
    const shares = rows
      .flatMap((row) => instancesOf(row, this.domains))
      .map((row) => ite(row.present, amountOf(row), ZERO));
    this.truths.push(equal(total, sum(shares)));
    return total;
  }
}

class GenericEncoder extends Encoder {
  override readonly summaries: SpelledOutSummaries;

  constructor(subject: Subject, domains: Domains) {
    super(subject);
    this.summaries = new SpelledOutSummaries(this, domains);
  }
}

/** Each sort of rows has a member for each row, or one that is absent. */
export function pinnedForAllSizes(subject: Subject, rows: Rows): Pinned {
  const domains = new Map<Sort, readonly Term[]>([['Bool', [YES, NO]]]);
  for (const { index } of subject.tables) {
    const length = Math.max(1, rows[index].length);
    const members = Array.from({ length }, (_, i) => unknown(`member ${i}`, `Row${index}`));
    domains.set(`Row${index}`, members);
  }
  const encoder = new GenericEncoder(subject, domains);

  function pinOwn(table: Table): Term {
    const [generic] = encoder.tables.own(table);
    const [variable] = generic.variables;
    const members = domains.get(variable.sort) ?? [];
    const places = members.map((member): StoredRow => {
      const at = substituting([variable], [member]);
      return {
        ...generic,
        present: at(generic.present),
        cell: (i) => mapTerms(generic.cell(i), at),
      };
    });
    // It breaks ties, and tells the members apart.
    const place = uninterpreted('place', [variable.sort], 'Int');
    return and(
      pinTable(encoder, table, places, rows),
      ...members.map((member, i) => equal(apply(place, [member]), exactly(i))),
    );
  }

  function pins(): Term {
    const truths = encoder.summaries.truths.map((truth) => forAll(truth.free, truth));
    return and(...subject.tables.map(pinOwn), ...truths);
  }

  return {
    encoder,
    spelledOut: (each) => each.flatMap((row) => instancesOf(row, domains)),
    pins,
    grounded: (formula) => grounded(formula, domains),
  };
}
