import type { SqlType } from '../types/type.ts';
import type { Column } from './expression.ts';

/** Hands out the ids of one query's nodes and columns. */
export class Ids {
  next: number;

  constructor(first: number) {
    this.next = first;
  }

  node(): number {
    return this.next++;
  }

  column(name: string, type: SqlType, table?: string): Column {
    return { id: this.next++, name, type, table };
  }

  copy(column: Column): Column {
    return this.column(column.name, column.type, column.table);
  }
}
