/** Which row of a table has each key. */
import { bisect } from '../base/bisect.ts';
import type { Key } from '../types/keys.ts';
import type { KeyReader } from './keys.ts';

export class KeyIndex {
  /** The rows before this one have been entered. */
  private covered = 0;
  private hasRepeats = false;
  /** A row's place is its number if no row had been deleted, so a deletion moves no other entry. */
  private readonly entered = new Map<Key, number>();
  /** The first rows' keys, while they only rise and so cannot repeat. A lookup enters them. */
  private readonly rising: number[] = [];
  /** The places of deleted rows, in order. */
  private readonly gaps: number[] = [];

  private get places(): Map<Key, number> {
    const { entered, rising } = this;
    if (rising.length > 0) rising.splice(0).forEach((key, row) => entered.set(key, row));
    return entered;
  }

  has(key: Key | undefined): boolean {
    return key !== undefined && this.places.has(key);
  }

  rowOf(key: Key | undefined): number | undefined {
    const place = key === undefined ? undefined : this.places.get(key);
    return place === undefined ? undefined : place - this.gapsBefore(place);
  }

  /** Whether each of so many rows has been entered, under a key of its own. */
  isExactFor(rowCount: number): boolean {
    return this.covered === rowCount && !this.hasRepeats;
  }

  extend(rowCount: number, read: KeyReader, onRepeat?: (row: number) => void): void {
    const { rising, gaps } = this;
    for (; this.covered < rowCount; this.covered++) {
      const key = read(this.covered);
      if (key === undefined) continue;
      const areAllRising = rising.length === this.covered && gaps.length === 0;
      if (areAllRising && typeof key === 'number' && key > (rising.at(-1) ?? -Infinity)) {
        rising.push(key);
        continue;
      }
      const { places } = this;
      const { size } = places;
      if (places.set(key, this.covered + gaps.length).size > size) continue;
      this.hasRepeats = true;
      onRepeat?.(this.covered);
    }
  }

  /** False if it cannot follow the change, because a key is missing or would be repeated. */
  rekey(changes: readonly (readonly [Key | undefined, Key | undefined])[]): boolean {
    const moved = changes.filter(([before, after]) => before !== after);
    const places = moved.map(([before]) => this.take(before));
    return moved.every(([, after], i) => {
      const place = places[i];
      if (place === undefined || this.has(after)) return false;
      if (after !== undefined) this.places.set(after, place);
      return true;
    });
  }

  /** Forgets the rows with these keys. False if one has no key, and so no known place. */
  remove(keys: readonly (Key | undefined)[]): boolean {
    this.covered -= keys.length;
    return keys.every((key) => {
      const place = this.take(key);
      if (place !== undefined) this.gaps.splice(this.gapsBefore(place), 0, place);
      return place !== undefined;
    });
  }

  private take(key: Key | undefined): number | undefined {
    if (key === undefined) return undefined;
    const place = this.places.get(key);
    this.places.delete(key);
    return place;
  }

  private gapsBefore(place: number): number {
    return bisect(this.gaps.length, (i) => this.gaps[i] >= place);
  }
}
