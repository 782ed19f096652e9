import { invalidInput } from '../base/failures.ts';
import { trimInput } from './text.ts';
import { defineType } from './type.ts';

function parseBoolean(text: string): boolean {
  const word = trimInput(text);
  if (/^(t|tr|tru|true|y|ye|yes|on|1)$/i.test(word)) return true;
  if (/^(f|fa|fal|fals|false|n|no|of|off|0)$/i.test(word)) return false;
  return invalidInput('boolean', text);
}

export const BOOLEAN = defineType<boolean>({
  name: 'boolean',
  category: 'boolean',
  parse: parseBoolean,
  format: (value) => (value ? 't' : 'f'),
  compare: (a, b) => Number(a) - Number(b),
  sample: (rank) => (rank % 2 === 0 ? 'f' : 't'),
  oddSamples: [],
});
