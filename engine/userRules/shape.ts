/** A rule as it comes from outside: from a program, a link or a draft. */
import * as v from 'valibot';
import type { UserRule } from './rule.ts';

export const userRuleSchema: v.GenericSchema<UserRule> = v.object({
  name: v.string(),
  given: v.array(v.string()),
  from: v.string(),
  to: v.string(),
  when: v.optional(v.array(v.string())),
});
