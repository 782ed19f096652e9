import { isBlank, spanOf, type Line } from '../../paste/lines.ts';
import { cutOff, unreadable } from '../errors.ts';
import type { ImportedNode } from '../model.ts';

export function indentOf(line: Line): number {
  return line.text.search(/\S|$/);
}

/** The index after the last line that is indented deeper than the one at `start`. */
export function endOfBlock(lines: readonly Line[], start: number): number {
  const indent = indentOf(lines[start]);
  let end = start + 1;
  for (let i = end; i < lines.length; i++) {
    if (isBlank(lines[i])) continue;
    if (indentOf(lines[i]) <= indent) break;
    end = i + 1;
  }
  return end;
}

/** Refuses a line that stands for others, as in a plan shortened for a bug report. */
export function checkNotElided(line: Line): void {
  if (/^[\s|│├└─`>:+-]*[[(<]?(?:\.{3,}|…|snip\b|truncated\b)/.test(line.text)) {
    throw cutOff('lines are left out here', spanOf(line));
  }
}

/** Builds a tree from nodes in reading order, each under the last one that is indented less. */
export class IndentedTree {
  readonly root: ImportedNode;
  readonly #path: { node: ImportedNode; indent: number }[];

  constructor(root: ImportedNode, indent: number) {
    this.root = root;
    this.#path = [{ node: root, indent }];
  }

  get last(): ImportedNode {
    return this.#path.at(-1)!.node;
  }

  add(node: ImportedNode, indent: number): void {
    const parent = this.ownerAt(indent);
    if (!parent) throw unreadable('This operator is not indented under any other.', node.span);
    parent.children.push(node);
    this.#path.push({ node, indent });
  }

  /** The node that a line with this indentation belongs to. Deeper nodes are then finished. */
  ownerAt(indent: number): ImportedNode | undefined {
    while (this.#path.length > 1 && this.#path.at(-1)!.indent >= indent) this.#path.pop();
    const { node, indent: own } = this.#path.at(-1)!;
    return own < indent ? node : undefined;
  }
}
