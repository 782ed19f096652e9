import { COMPANY } from './company.ts';
import type { ReadySchema } from './schema.ts';
import { SHOP } from './shop.ts';
import { WHOLESALE } from './wholesale.ts';

export const READY_SCHEMAS: readonly ReadySchema[] = [SHOP, COMPANY, WHOLESALE];
