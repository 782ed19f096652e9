// tsc never deletes, so the output of a renamed file would otherwise end up in the package.
import { rmSync } from 'node:fs';

for (const folder of ['dist/engine', 'dist/cli']) rmSync(folder, { recursive: true, force: true });
