/** How the subplans in a PostgreSQL operator's expressions treat NULL. */
import type { NullHandling } from '../../../explain/view.ts';
import { aware, notShown, THREE_VALUED } from './nullLabels.ts';

export function nullHandlingsOfSubplans(text: string): NullHandling[] {
  const hashed = namesIn(text, /hashed SubPlan (\w+)/g);
  // Scalar subplans have no column number. A comparison of two rows has, and has no quantifier.
  const isQuantified = /\((?:ANY|ALL) \(/.test(text);
  const compared = isQuantified ? namesIn(text, /\(SubPlan ((?:any_|all_)?\d+)\)\.col1\b/g) : [];
  return [...hashed.map((name) => ofHashed(name, text)), ...compared.map(ofCompared)];
}

function namesIn(text: string, pattern: RegExp): string[] {
  return [...new Set([...text.matchAll(pattern)].map(([, name]) => name))];
}

function ofHashed(name: string, text: string): NullHandling {
  const subplan = `SubPlan ${name}`;
  const isAlternative = new RegExp(`alternatives: SubPlan \\w+ or hashed ${subplan}\\b`).test(text);
  if (isAlternative || name.startsWith('exists_to_any')) {
    return {
      label: 'never UNKNOWN',
      remark: `${subplan} is an EXISTS, run as a hashed lookup. A NULL key just has no match, so the test is TRUE or FALSE.`,
    };
  }
  // The hashed form of an EXISTS is numbered after its plain form, and so is never the first.
  if (name !== '1' && !name.startsWith('any_')) {
    return notShown(
      `${subplan} is hashed. This version of PostgreSQL prints that alike for IN, which a NULL ` +
        'can make UNKNOWN, and for EXISTS, which it cannot.',
    );
  }
  const tracked = `${subplan} is hashed, and PostgreSQL keeps track of its NULLs wherever they can change the result.`;
  const negation = String.raw`NOT \(ANY \([^()]*\(hashed ${subplan}\)\.col1\)\)`;
  const isSimpleNotIn = new RegExp(negation).test(text);
  const effect = 'So one NULL in it stops NOT IN from being TRUE for any row.';
  return aware(`${tracked} ${isSimpleNotIn ? effect : THREE_VALUED}`);
}

function ofCompared(name: string): NullHandling {
  return aware(
    `SubPlan ${name} is compared row by row. If no row settles the answer and a comparison is ` +
      'UNKNOWN, so is the answer.',
  );
}
