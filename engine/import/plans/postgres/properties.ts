import type { ImportedNode, Property } from '../model.ts';

const DECIDES_ROWS =
  /^(?!Rows Removed).*(?:Cond|Filter|Keys?)$|^(?:Order By|Window|Function Call)$/;

export function addProperty(node: ImportedNode, property: Property): void {
  (DECIDES_ROWS.test(property.key) ? node.details : node.extras).push(property);
}
