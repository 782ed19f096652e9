/** Another engine's plan, as its EXPLAIN output states it. Nothing here is derived. */
import type { Span } from '../../base/error.ts';

export type Engine =
  'postgres' | 'duckdb' | 'datafusion' | 'presto' | 'trino' | 'sqlite' | 'mysql' | 'spark';

export interface Property {
  /** Empty where the plan gives a value without a label. */
  readonly key: string;
  readonly value: string;
}

export interface StatedColumn {
  readonly name: string;
  readonly type: string;
  readonly nullable: boolean;
}

export interface Metrics {
  estimatedRows?: number;
  /** For each loop, where there are `loops`. So is `milliseconds`. */
  rows?: number;
  loops?: number;
  milliseconds?: number;
  cpuMilliseconds?: number;
  cost?: number;
}

export interface ImportedNode {
  /** The operator, as the engine spells it. */
  name: string;
  /** What it works on, such as a table. */
  subject?: string;
  /** What decides its rows: predicates, keys and expressions. */
  readonly details: Property[];
  /** The rest, such as buffers and node ids, which does not make two plans differ. */
  readonly extras: Property[];
  readonly metrics: Metrics;
  /** Present only where the plan states which columns may be NULL. */
  columns?: readonly StatedColumn[];
  /** The label of a subquery or fragment that starts here, such as `SubPlan 1`. */
  label?: string;
  /** The output leaves out some of its details, so what they lack proves nothing. */
  isAbridged?: boolean;
  readonly children: ImportedNode[];
  /** Where it stands in the pasted text. */
  readonly span: Span;
}

export interface Stage {
  readonly name: string;
  readonly root: ImportedNode;
}

export interface ImportedPlan {
  readonly engine: Engine;
  /** The last is final. */
  readonly stages: readonly Stage[];
  /** What the output says of the whole query, such as its planning time. */
  readonly summary: readonly Property[];
  /** What the reader should know before trusting the tree. */
  readonly warnings: readonly string[];
}

export function newNode(name: string, span: Span): ImportedNode {
  return { name, details: [], extras: [], metrics: {}, children: [], span };
}

/** Parents first. It does not recurse, so it is safe on a tree whose depth is not yet checked. */
export function nodesOf(root: ImportedNode): ImportedNode[] {
  const nodes: ImportedNode[] = [];
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    nodes.push(node);
    for (const child of node.children.toReversed()) pending.push(child);
  }
  return nodes;
}

export function detailOf(node: ImportedNode, key: string): string | undefined {
  return node.details.find((detail) => detail.key === key)?.value;
}

export function titleOf({ name, subject }: ImportedNode): string {
  return subject ? `${name} ${subject}` : name;
}

export function printProperty({ key, value }: Property): string {
  return key ? `${key}: ${value}` : value;
}

/** Stages for plans that have no names of their own. */
export function numberedStages(roots: readonly ImportedNode[]): Stage[] {
  return roots.map((root, i) => ({ name: roots.length > 1 ? `Plan ${i + 1}` : 'Plan', root }));
}
