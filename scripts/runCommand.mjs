import { spawnSync } from 'node:child_process';

/**
 * Runs a command line in the user's terminal and says whether it succeeded.
 * @param {string} command
 * @param {Record<string, string>} [environment]
 * @returns {boolean}
 */
export function runCommand(command, environment = {}) {
  console.log(`\n> ${command}`);
  const env = { ...process.env, ...environment };
  return spawnSync(command, { shell: true, stdio: 'inherit', env }).status === 0;
}
