/** Reads the queries and the schema for values that are worth trying. */
import { isRowCount } from '../functions/windows.ts';
import { ref } from '../plan/build.ts';
import { readsOf } from '../plan/columns.ts';
import type { Call, Expr } from '../plan/expression.ts';
import type { Plan, PlanNode } from '../plan/node.ts';
import { expressionsOf, nodesOf, operandsOf, partsOf } from '../plan/traverse.ts';
import { ArrayValue } from '../types/array.ts';
import { dateOf } from '../types/calendar.ts';
import type { Category } from '../types/type.ts';
import { isOnLine, placeOf } from './numberLine.ts';
import { Origins, type Constant } from './origins.ts';
import { patternOf, type Pattern } from './strings.ts';
import type { Field, Table } from './tables.ts';

/** No table is grown past this, whatever count a query asks for. */
const LARGEST_GROUP = 200;

/** Columns that are joined or compared share one domain, so that their values meet. */
export interface Domain {
  readonly fields: Field[];
  /** Constants of the fields' own family, on the number line. */
  readonly places: number[];
  /** Numbers that the fields are computed or compared with: sizes of steps, lengths of text. */
  readonly amounts: number[];
  readonly texts: string[];
  readonly patterns: Pattern[];
  /** For types that are neither text nor on the line: the constants of each expression, in order. */
  readonly trails: (readonly Constant[])[];
}

function addNew<T>(list: T[], items: readonly T[]): void {
  for (const item of items) if (!list.includes(item)) list.push(item);
}

const emptyDomain = (fields: Field[]): Domain => ({
  fields,
  places: [],
  amounts: [],
  texts: [],
  patterns: [],
  trails: [],
});

/** A constant, after its items if it is an array. */
function itemsAndWhole(constant: Constant): Constant[] {
  const { value, type } = constant;
  const { element } = type.base;
  if (!(value instanceof ArrayValue) || !element) return [constant];
  const items = value.items.filter((item) => item !== null);
  return [...items.map((item) => ({ value: item, type: element })), constant];
}

function addConstant(domain: Domain, family: Category, { value, type }: Constant): void {
  if (typeof value === 'string') {
    if (family === 'text' && type.category === 'text') addNew(domain.texts, [value]);
    return;
  }
  if (!isOnLine(type)) return;
  const place = placeOf(value, type);
  if (type.category === family) addNew(domain.places, [place]);
  if (type.category !== 'moment') addNew(domain.amounts, [place]);
  const isYear = Number.isInteger(place) && place >= 1900 && place <= 2200;
  if (family === 'moment' && type.category === 'number' && isYear) {
    addNew(domain.places, [dateOf(place, 1, 1), dateOf(place, 12, 31)]);
  }
}

/** The expressions of a node that say how many rows matter. */
function rowCountsIn(node: PlanNode): readonly Expr[] {
  if (node.kind === 'limit') return expressionsOf(node);
  if (node.kind !== 'window') return [];
  return node.calls.flatMap(({ fn, args, frame }) => [
    ...args.filter((_, position) => isRowCount(fn, position)),
    ...[frame.start.offset, frame.end.offset].filter((offset) => offset !== undefined),
  ]);
}

export class Clues {
  readonly origins: Origins;
  /** The columns that can change a result. */
  readonly readFields: Field[] = [];
  /** Numbers of rows that a HAVING, LIMIT, rank or frame tells apart. */
  readonly groupSizes: number[] = [];
  /** The lengths, scales and other counts that the queries and the schema name. */
  readonly sizes: number[] = [];
  private readonly domains = new Map<Field, Domain>();
  private readonly families = new Map<Category, Domain>();

  constructor(tables: readonly Table[], plans: readonly Plan[]) {
    const checks = tables
      .flatMap((table) => [...table.checks, ...table.generations])
      .map(({ plan }) => plan);
    this.origins = new Origins(tables, [...plans, ...checks]);
    for (const { child, columns, parent, references } of tables.flatMap(
      ({ foreignKeys }) => foreignKeys,
    )) {
      columns.forEach((at, i) => this.unite([child.fields[at], parent.fields[references[i]]]));
    }
    for (const { declared } of tables.flatMap(({ fields }) => fields)) {
      this.addSize(declared.length ?? declared.scale);
    }
    for (const plan of plans) {
      const read = [...plan.columns, ...plan.orderedBy, ...nodesOf(plan.root).flatMap(readsOf)];
      addNew(this.readFields, this.origins.of(read.map((column) => ref(column))).fields);
    }
    for (const plan of [...plans, ...checks]) {
      for (const node of nodesOf(plan.root)) this.readNode(node);
    }
  }

  domainOf(field: Field): Domain {
    const domain = this.domains.get(field) ?? emptyDomain([field]);
    this.domains.set(field, domain);
    return domain;
  }

  /** Every column and constant of a family, for meetings that no comparison spells out. */
  familyOf(family: Category): Domain {
    const domain =
      this.families.get(family) ??
      emptyDomain(this.readFields.filter(({ type }) => type.category === family));
    this.families.set(family, domain);
    return domain;
  }

  private unite(fields: readonly Field[]): void {
    for (const field of fields) {
      const [first] = fields.filter(({ type }) => type.category === field.type.category);
      const [kept, joining] = [this.domainOf(first), this.domainOf(field)];
      if (kept === joining) continue;
      addNew(kept.fields, joining.fields);
      addNew(kept.places, joining.places);
      addNew(kept.amounts, joining.amounts);
      addNew(kept.texts, joining.texts);
      addNew(kept.patterns, joining.patterns);
      addNew(kept.trails, joining.trails);
      for (const member of joining.fields) this.domains.set(member, kept);
    }
  }

  private readNode(node: PlanNode): void {
    if (node.kind === 'setOperation' || node.kind === 'recursive') {
      for (const column of node.columns) this.relate([ref(column)]);
    }
    const counts = this.origins.of(rowCountsIn(node)).constants;
    this.addGroupSizes(counts);
    for (const expr of expressionsOf(node).flatMap((each) => partsOf(each))) {
      if (expr.kind === 'call') this.readPattern(expr);
      if (expr.kind === 'cast') this.addSize(expr.to.length ?? expr.to.scale);
      if (expr.kind === 'quantified') {
        expr.operands.forEach((operand, i) => this.relate([operand, ref(expr.query.columns[i])]));
      } else if (['compare', 'inList', 'call', 'coalesce'].includes(expr.kind)) {
        this.relate(operandsOf(expr), expr.kind !== 'call');
      } else if (expr.kind === 'literal' && expr.value !== null) {
        addConstant(this.familyOf(expr.type.category), expr.type.category, expr);
        if (expr.type.category === 'number') this.addSize(placeOf(expr.value, expr.type));
      }
    }
  }

  /** Gives the constants among these expressions to the columns among them. */
  private relate(exprs: readonly Expr[], areCompared = true): void {
    const { fields, constants: wholes, countsRows } = this.origins.of(exprs);
    const constants = wholes.flatMap(itemsAndWhole);
    if (areCompared) this.unite(fields);
    if (countsRows || fields.length === 0) this.addGroupSizes(wholes);
    for (const field of fields) {
      for (const each of constants) addConstant(this.domainOf(field), field.type.category, each);
      if (constants.length > 0) this.domainOf(field).trails.push(constants);
    }
  }

  private addSize(size: number | undefined): void {
    if (size && Number.isInteger(size) && size > 0) addNew(this.sizes, [size]);
  }

  private addGroupSizes(constants: readonly Constant[]): void {
    const sizes = constants
      .filter(({ type }) => type.category === 'number')
      .map(({ value, type }) => Math.ceil(placeOf(value, type)));
    addNew(
      this.groupSizes,
      sizes.filter((size) => size > 1 && size <= LARGEST_GROUP),
    );
  }

  private readPattern({ fn, args }: Call): void {
    const [source, escape] = args.slice(1).map((arg) => this.origins.of([arg]).constants.at(0));
    const pattern = patternOf(fn.name, source?.value, escape?.value);
    if (!pattern) return;
    for (const field of this.origins.of(args.slice(0, 1)).fields) {
      this.domainOf(field).patterns.push(pattern);
    }
  }
}
