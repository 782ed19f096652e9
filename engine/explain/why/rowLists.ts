/** Recorded rows as short lists to draw. */
import type { Column } from '../../plan/expression.ts';
import { labelsAmong } from '../../plan/printExpression.ts';
import { formatValue } from '../../types/format.ts';
import { BOOLEAN } from '../../types/index.ts';
import type { ResultText } from '../../types/type.ts';
import { isRecorded, positionOf, sourcesOf, valueOf } from '../trace/rows.ts';
import type { Row, Stage } from '../trace/stage.ts';
import { originOf } from './columns.ts';
import type { DropCounts, Offered } from './drops.ts';
import { truthName, type Subject } from './inquiry.ts';
import type { RowList, ShownCell, TableRow } from './model.ts';

/** Of each fate, so that the few UNKNOWN among many FALSE are still in sight. */
const MOST_ROWS = 30;
const MOST_CHARACTERS = 200;

function shownCell(row: Row, column: Column, resultText?: ResultText): ShownCell {
  const value = valueOf(row, column);
  const cell = formatValue(value, column.type, resultText)?.slice(0, MOST_CHARACTERS) ?? null;
  if (value !== null && column.type !== BOOLEAN) return { value: cell };
  const { kind } = originOf(row, column).row.stage.node;
  if (kind === 'markJoin') return { value: cell, truth: truthName(value) };
  return kind === 'join' ? { value: cell, isPadding: true } : { value: cell };
}

function storedRowOf(row: Row): TableRow | undefined {
  const { node } = row.stage;
  if (node.kind === 'scan') return { table: node.table.name, row: positionOf(row) };
  return sourcesOf(row).map(storedRowOf).find(Boolean);
}

export class RowListBuilder {
  private readonly columns: readonly Column[];
  private readonly resultText: ResultText | undefined;
  private readonly shown: Offered[] = [];
  private readonly seen = new Map<string, number>();
  private readonly drops: DropCounts = {};
  private count = 0;

  constructor(stage: Stage, columns: readonly Column[], { plan }: Subject) {
    this.resultText = plan.resultText;
    this.columns = columns.filter((column) => isRecorded(stage, column));
  }

  /** `kind` sets apart rows that should be in sight however late they come. */
  add(offered: Offered, kind: string = offered.drop ?? ''): void {
    const { drop } = offered;
    const seen = this.seen.get(kind) ?? 0;
    this.seen.set(kind, seen + 1);
    this.count++;
    if (drop) this.drops[drop] = (this.drops[drop] ?? 0) + 1;
    if (seen < MOST_ROWS) this.shown.push(offered);
  }

  list(title: string, note?: string): RowList {
    const { columns, count, drops } = this;
    const labels = labelsAmong(columns);
    const names = columns.map((column) => labels.column(column));
    const rows = this.shown.map(({ row, drop }) => ({
      cells: columns.map((column) => shownCell(row, column, this.resultText)),
      drop,
      origin: storedRowOf(row),
    }));
    return { title, columns: names, rows, count, drops, note };
  }
}
