import { Catalog } from '../catalog/catalog.ts';
import { SqlError, type Note, type Span } from '../values/error.ts';

const MOST_CELLS = 50_000_000;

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
    if (this.cells <= MOST_CELLS) return;
    const most = MOST_CELLS.toLocaleString('en-US');
    throw new SqlError('limit', `This is past the limit of ${most} cells stored by one setup.`);
  }

  /** Each message is given once. */
  note(kind: Note['kind'], message: string, span: Span | undefined): void {
    if (this.noted.has(message)) return;
    this.noted.add(message);
    this.notes.push({ kind, message, span });
  }
}
