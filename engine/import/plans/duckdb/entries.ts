import type { ImportedNode, Property } from '../model.ts';
import { readNumber } from '../text/values.ts';

const BOOKKEEPING =
  /^(?:Type|\w+ Index|Total Files Read|Row Groups Scanned|Filename\(s\)|Build M(?:in|ax))$/;

export function addEntry(node: ImportedNode, key: string, values: readonly string[]): void {
  const value = values.join(/^(?:Conditions|Filters)$/.test(key) ? ' AND ' : ', ');
  if (value === '') return;
  if (key === 'Estimated Cardinality') node.metrics.estimatedRows = readNumber(value);
  else if (key === 'Table' || key === 'CTE Name') node.subject = value;
  else if (BOOKKEEPING.test(key)) node.extras.push({ key, value });
  else node.details.push(asBoxesShowIt(node, { key, value }));
}

/** A box leaves out the label that only repeats the operator's name. */
function asBoxesShowIt(node: ImportedNode, property: Property): Property {
  const isSelfEvident =
    /^(?:PROJECTION|FILTER)$/i.test(node.name) &&
    /^(?:Projections|Expressions?)$/.test(property.key);
  return isSelfEvident || property.key.startsWith('__') ? { ...property, key: '' } : property;
}
