import { Catalog } from '../catalog/catalog.ts';
import type { Note, Span } from '../base/error.ts';
import { checkLimit } from '../base/limits.ts';

/** The state that lasts from one statement of a setup to the next. */
export class Session {
  readonly catalog = new Catalog();
  readonly notes: Note[] = [];
  readonly budgetScale: number | undefined;
  checksForeignKeys = true;
  checksWereOff = false;
  /** Set while a transaction is open. */
  rollBack: (() => void) | undefined;
  private cells = 0;
  private readonly noted = new Set<string>();

  constructor(budgetScale: number | undefined) {
    this.budgetScale = budgetScale;
  }

  /** Counts every cell that is ever stored, so that a short script cannot fill the memory. */
  reserveCells(count: number): void {
    this.cells += count;
    checkLimit('setupCells', this.cells);
  }

  /** Each message is given once. */
  note(kind: Note['kind'], message: string, span: Span | undefined): void {
    if (this.noted.has(message)) return;
    this.noted.add(message);
    this.notes.push({ kind, message, span });
  }
}
