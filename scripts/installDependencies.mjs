// Runs before anything is installed, so it may import only Node's own modules.
import { existsSync, readFileSync } from 'node:fs';
import { runCommand } from './runCommand.mjs';

/**
 * @param {string} file
 * @returns {Record<string, { version?: string; optional?: boolean }>}
 */
function packagesIn(file) {
  return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')).packages : {};
}

/** @returns {boolean} */
function isInstalled() {
  const installed = packagesIn('node_modules/.package-lock.json');
  return Object.entries(packagesIn('package-lock.json')).every(
    ([folder, { version, optional }]) =>
      folder === '' || optional || (installed[folder]?.version === version && existsSync(folder)),
  );
}

// Without --ignore-scripts, `prepare` would build the project once more than is needed.
if (
  !isInstalled() &&
  !runCommand('npm install --no-save --include=dev --ignore-scripts --no-audit --no-fund')
) {
  process.exit(1);
}
