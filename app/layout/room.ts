/** How much of a wide window the query gets. Shares are percentages. */

/** In pixels, as the editor draws them. */
const CHARACTER = 7.8;
const LINE = 21;
const MARGINS = 50;
/** The panel's title and footer, and a line to spare. */
const FRAME = 96;
const TOP_BAR = 47;
/** What the data and the optimizer keep between them, so that its controls need no scrolling. */
const OTHER_PANELS = 400;

export const USUAL_WIDTH = 28;
/** Few, so that the page holds still during typing. */
const WIDTHS = [USUAL_WIDTH, 36, 43, 50];
/** A little wrapping is not worth the plans' room. */
const TOLERATED_WRAPPING = 1.1;
/** Any longer text fills the editor anyway. */
const MEASURED_CHARACTERS = 10_000;

export interface QueryRoom {
  readonly width: number;
  readonly height: number;
  /** It needs more than the usual room. */
  readonly isLong: boolean;
}

/** `window` is in the editor's pixels, which larger text makes fewer. */
export function roomForQuery(query: string, window: Record<'width' | 'height', number>): QueryRoom {
  const lines = query.slice(0, MEASURED_CHARACTERS).replaceAll('\t', '  ').split('\n');
  function heightAt(width: number): number {
    const fitting = Math.floor(((window.width * width) / 100 - MARGINS) / CHARACTER);
    const rows = lines.reduce((sum, { length }) => sum + (Math.ceil(length / fitting) || 1), 0);
    return FRAME + rows * LINE;
  }

  const column = window.height - TOP_BAR;
  const usual = window.height < 800 ? 31 : 27;
  const enough = Math.max((column * usual) / 100, heightAt(50) * TOLERATED_WRAPPING);
  const width = WIDTHS.find((share) => heightAt(share) <= enough) ?? 50;
  const pixels = Math.min(heightAt(width), column - OTHER_PANELS);
  const height = Math.max(usual, Math.ceil((100 * pixels) / column));
  return { width, height, isLong: width > USUAL_WIDTH || height > usual };
}
