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

  column(name: string, declared: SqlType, table?: string): Column {
    const type = declared.base;
    return { id: this.next++, name, type, table, ...(declared !== type && { declared }) };
  }

  copy(column: Column): Column {
    return this.column(column.name, column.declared ?? column.type, column.table);
  }
}
