/** The syntax tree of queries and expressions. Every node has a span. */
import type { Span } from '../base/error.ts';
import type { ComparisonOperator } from '../types/compare.ts';
import type { Assignment, OnConflict } from './statementSyntax.ts';

export type Syntax<Kind extends string, Fields = unknown> = Readonly<
  { kind: Kind; span: Span } & Fields
>;

/** Folded to lower case, unless it was written in double quotes. */
export interface Name {
  readonly text: string;
  readonly doubleQuoted: boolean;
  /** Something in reach has just this name, so it cannot mean one in another case. */
  readonly isExact?: boolean;
  /** Its dialect tells no names apart by case. */
  readonly ignoresCase?: boolean;
  readonly span: Span;
}

/**
 * `name` is in lower case with single spaces, as in `double precision` or `int unsigned`, unless it
 * was quoted. A type whose arguments are not numbers has its whole text as its name.
 */
export interface TypeName {
  readonly name: string;
  readonly args: readonly number[];
  readonly qualifier?: readonly string[];
  /** Of an array, whose elements the other fields describe. */
  readonly dimensions?: number;
  /** Of MySQL's `enum('a', 'b')`. */
  readonly labels?: readonly string[];
  /** Of a column with COLLATE "C". */
  readonly isAsciiCased?: boolean;
  /** What COLLATE names, in a dialect whose types say how text is compared. */
  readonly collation?: string;
  readonly span: Span;
}

export type { ComparisonOperator };

export type Call = Syntax<
  'call',
  {
    /** Special forms arrive as calls: `extract('year', d)`, `btrim(s, c)`, `position(s, sub)`. */
    name: Name;
    args: readonly Expression[];
    star?: boolean;
    distinct?: boolean;
    orderBy?: readonly OrderItem[];
    /** `orderBy` was written in WITHIN GROUP, and is what the aggregate reads. */
    withinGroup?: boolean;
    filter?: Expression;
    ignoreNulls?: boolean;
    /** The last of `args` was written after SEPARATOR. */
    hasSeparator?: boolean;
    over?: WindowSpec;
    /** What it has that we read but cannot run. It completes "... cannot run". */
    unrunnable?: string;
    /** It is `unrunnable` only for want of the function's body: its arguments say all. */
    isWhole?: boolean;
  }
>;

/** `$1` and the first `?` have the name `1`, and `:id` has `id`. `text` is its label in plans. */
export type Parameter = Syntax<'parameter', { name: string; text: string; isList?: boolean }>;

export interface Replacement {
  readonly expression: Expression;
  readonly name: Name;
}

export type Star = Syntax<
  'star',
  {
    qualifier: readonly Name[];
    /** In `f(x).*`, the value whose fields it stands for. */
    value?: Expression;
    except: readonly Name[];
    replace?: readonly Replacement[];
    rename?: readonly Readonly<{ from: Name; to: Name }>[];
  }
>;
/** Of `INTERVAL 3 DAY`, which other engines add to a date without making it a timestamp. */
type Counted = { intervalUnit?: string };

export type Expression =
  | Syntax<'null'>
  | Syntax<'boolean', { value: boolean }>
  /** A minus sign directly before a number is part of it. */
  | Syntax<'number', { text: string }>
  | Syntax<'string', { value: string }>
  | Syntax<'name', { parts: readonly Name[] }>
  | Star
  | Syntax<'default'>
  | Syntax<'row', { items: readonly Expression[] }>
  | Syntax<'array', { items: readonly Expression[] }>
  | Syntax<'arrayQuery', { query: Query }>
  | Syntax<'subscript', { operand: Expression; index: Expression }>
  /** Arithmetic, `||` and the like, with one or two operands. */
  | Syntax<'operator', { operator: string; operands: readonly Expression[] } & Counted>
  | Syntax<'comparison', { operator: ComparisonOperator; left: Expression; right: Expression }>
  | Syntax<'distinctFrom', { negated: boolean; left: Expression; right: Expression }>
  /** A chain is one node, however long. */
  | Syntax<'and' | 'or', { operands: readonly Expression[] }>
  | Syntax<'not', { operand: Expression }>
  | Syntax<
      'is',
      { operand: Expression; test: 'null' | 'true' | 'false' | 'unknown'; negated: boolean }
    >
  | Syntax<
      'between',
      {
        operand: Expression;
        low: Expression;
        high: Expression;
        negated: boolean;
        symmetric: boolean;
      }
    >
  | Syntax<
      'like',
      {
        operator: 'like' | 'ilike';
        operand: Expression;
        pattern: Expression;
        escape?: Expression;
        negated: boolean;
      }
    >
  | Syntax<'inList', { operand: Expression; items: readonly Expression[]; negated: boolean }>
  | Syntax<'inQuery', { operand: Expression; query: Query; negated: boolean }>
  | Syntax<
      'quantified',
      {
        operand: Expression;
        operator: ComparisonOperator;
        quantifier: 'any' | 'all';
        source: Query | Expression;
      }
    >
  | Syntax<'exists', { query: Query }>
  | Syntax<'subquery', { query: Query }>
  | Syntax<'case', { operand?: Expression; whens: readonly When[]; otherwise?: Expression }>
  /** Also `x::t`, and typed literals such as `DATE '2024-02-29'` and `INTERVAL 1 DAY`. */
  | Syntax<'cast', { operand: Expression; type: TypeName; orNull?: boolean } & Counted>
  /** A value that we read but cannot run. `what` completes "... cannot run", `label` is for plans. */
  | Syntax<
      'opaque',
      {
        what: string;
        label: string;
        operands: readonly Expression[];
        type?: TypeName;
        /** It is a part of its first operand, which is then a struct or an array. */
        isPart?: boolean;
        /** The name of that part, if it has one. */
        field?: string;
        /** It is Oracle's `(+)` after the column that is its operand. */
        isJoinMark?: boolean;
      }
    >
  | Parameter
  | Call;

export interface When {
  readonly when: Expression;
  readonly then: Expression;
  readonly span: Span;
}

export interface OrderItem {
  readonly expression: Expression;
  readonly descending: boolean;
  readonly nulls?: 'first' | 'last';
  readonly span: Span;
}

export type FrameBound =
  | Readonly<{ kind: 'unbounded preceding' | 'current row' | 'unbounded following' }>
  | Readonly<{ kind: 'preceding' | 'following'; offset: Expression }>;

export interface Frame {
  readonly unit: 'rows' | 'range' | 'groups';
  readonly start: FrameBound;
  readonly end: FrameBound;
  readonly exclude: 'no others' | 'current row' | 'group' | 'ties';
  readonly span: Span;
}

export interface WindowSpec {
  readonly base?: Name;
  readonly partitionBy: readonly Expression[];
  readonly orderBy: readonly OrderItem[];
  readonly frame?: Frame;
  readonly span: Span;
}

export interface Alias {
  readonly name: Name;
  readonly columns: readonly Name[];
}

/** A comma is a `cross` join that binds more loosely than JOIN. */
export type JoinSyntax = Syntax<
  'join',
  {
    type:
      'cross' | 'inner' | 'left' | 'right' | 'full' | 'semi' | 'anti' | 'right semi' | 'right anti';
    left: FromItem;
    right: FromItem;
    natural: boolean;
    on?: Expression;
    using?: readonly Name[];
    usingAlias?: Name;
    alias?: Alias;
  }
>;

interface Restricted {
  /** An opaque test that stands for TABLESAMPLE or time travel. */
  restriction?: Expression;
}

export type FromItem =
  /** dbt's `ref` and `source` are `stored`: they never mean a CTE. */
  | Syntax<
      'table',
      { parts: readonly Name[]; stored?: boolean; only?: boolean; alias?: Alias } & Restricted
    >
  | Syntax<'derived', { query: Query; lateral: boolean; alias?: Alias } & Restricted>
  /** `offset` is the column of WITH OFFSET, which counts from 0. */
  | Syntax<'function', { call: Call; ordinality: boolean; offset?: Name; alias?: Alias }>
  | JoinSyntax;

/** Each element of ROLLUP and CUBE is a list, as in `ROLLUP (a, (b, c))`. `()` is an empty `set`. */
export type GroupItem =
  | Syntax<'set', { expressions: readonly Expression[] }>
  | Syntax<'rollup' | 'cube', { elements: readonly (readonly Expression[])[] }>
  | Syntax<'groupingSets', { items: readonly GroupItem[] }>;

export interface GroupBy {
  /** `all` is GROUP BY ALL: every select item that has no aggregate. */
  readonly items: readonly GroupItem[] | 'all';
  readonly distinct: boolean;
  readonly span: Span;
}

export interface SelectItem {
  readonly expression: Expression;
  readonly alias?: Name;
  readonly span: Span;
}

/** What makes a SELECT stand for INSERT, UPDATE or DELETE. `rows` is absent for DEFAULT VALUES. */
export type ChangeAction = Readonly<
  | { verb: 'insert'; columns?: readonly Name[]; rows?: Query; onConflict?: OnConflict }
  | { verb: 'update'; assignments: readonly Assignment[] }
  | { verb: 'delete' }
>;

/**
 * The target is the first table in the SELECT's FROM, and RETURNING is its list. Unless the
 * statement `returns` something, the list is the target's whole row.
 */
export type Change = ChangeAction & Readonly<{ returns: boolean; narrowedBy?: 'ONLY' | 'LIMIT' }>;

export type Select = Syntax<
  'select',
  {
    change?: Change;
    /** BigQuery's SELECT AS STRUCT. */
    asStruct?: boolean;
    /** As in BigQuery, an item's name hides a column's from GROUP BY on. */
    aliasesFirst?: boolean;
    distinct: boolean;
    distinctOn?: readonly Expression[];
    items: readonly SelectItem[];
    from?: FromItem;
    where?: Expression;
    /** Its WHERE, or a subquery there, has Oracle's `(+)`. */
    hasJoinMarks?: boolean;
    groupBy?: GroupBy;
    having?: Expression;
    windows: readonly Readonly<{ name: Name; spec: WindowSpec }>[];
    qualify?: Expression;
  }
>;

export type Values = Syntax<'values', { rows: readonly (readonly Expression[])[] }>;

export type SetOperation = Syntax<
  'setOperation',
  {
    operator: 'union' | 'intersect' | 'except';
    all: boolean;
    byName?: boolean;
    left: QueryBody;
    /** The operands between `left` and `right`, where one kind of UNION is written many times. */
    middle?: readonly QueryBody[];
    right: QueryBody;
  }
>;

/** A nested `Query` is one in parentheses that has a WITH, ORDER BY or LIMIT of its own. */
export type QueryBody = Select | Values | SetOperation | Query;

export interface CommonTable {
  readonly name: Name;
  readonly columns: readonly Name[];
  readonly query: Query;
  readonly span: Span;
}

/** LIMIT, OFFSET, FETCH and TOP. */
export interface LimitClause {
  readonly count?: Expression;
  readonly offset?: Expression;
  readonly withTies: boolean;
  readonly span: Span;
}

export type Query = Syntax<
  'query',
  {
    with?: Readonly<{ recursive: boolean; tables: readonly CommonTable[] }>;
    body: QueryBody;
    orderBy: readonly OrderItem[];
    limit?: LimitClause;
    /** The same text with its `#` as XOR. A function, so that a walk over the tree passes it by. */
    xorReading?: Readonly<{ query: () => Query; span: Span }>;
  }
>;

/** The text that a query was read from, so that it can be written out again. */
export interface QuerySource {
  readonly text: string;
  /** Where the text starts in its script, which is what the query's spans count from. */
  readonly start: number;
  readonly backslashEscapes: boolean;
}
