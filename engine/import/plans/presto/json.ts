/** The JSON of Presto and of Trino: one tree, or an object of fragments by their number. */
import { unreadable } from '../errors.ts';
import type { ImportedNode } from '../model.ts';
import { itemsIn, objectsIn, printJson, type JsonObject } from '../text/json.ts';
import { readNumber } from '../text/values.ts';
import { joinFragments, type Fragment } from './fragments.ts';
import { addArgument, addLine, readHeading } from './operator.ts';

/** Which of the two engines wrote this document, if either did. */
export function prestoDialectOf(document: JsonObject): 'presto' | 'trino' | undefined {
  const key = [...document.fields.keys()].find((each) => /^\d+$/.test(each));
  const fragment = key === undefined ? document : document.object(key);
  const operator = fragment?.object('plan') ?? fragment;
  if (operator?.fields.has('descriptor')) return 'trino';
  return operator?.fields.has('identifier') ? 'presto' : undefined;
}

export function readPrestoJson(document: JsonObject): ImportedNode {
  if (document.fields.has('name')) return joinFragments([{ id: '', root: readNode(document) }]);
  const ids = [...document.fields.keys()].sort((a, b) => Number(a) - Number(b));
  const fragments = ids.map((id): Fragment => {
    const fragment = document.object(id);
    if (!fragment) throw unreadable(`“${id}” is not a fragment of a plan.`, document.span);
    return { id, root: readNode(fragment.object('plan') ?? fragment) };
  });
  return joinFragments(fragments);
}

function readNode(json: JsonObject): ImportedNode {
  const node = readHeading(json.required('name') + (json.text('identifier') ?? ''), json.span);
  for (const argument of json.object('descriptor')?.properties() ?? []) addArgument(node, argument);
  const outputs = objectsIn(json.fields.get('outputs')).map(
    (output) => `${output.text('symbol') ?? output.text('name')}:${output.text('type')}`,
  );
  if (outputs.length > 0) node.extras.push({ key: 'Layout', value: `[${outputs.join(', ')}]` });
  const details = itemsIn(json.fields.get('details')).flatMap((each) =>
    printJson(each).split('\n'),
  );
  for (const line of details) addLine(node, line);
  const estimate = objectsIn(json.fields.get('estimates')).at(-1);
  node.metrics.estimatedRows = readNumber(estimate?.text('outputRowCount'));
  node.metrics.rows = readNumber(json.object('stats')?.text('planNodeOutputPositions'));
  for (const child of json.objects('children')) node.children.push(readNode(child));
  return node;
}
