// Runs its arguments as a command, with the path of a browser in CHROMIUM.
import { requireBrowser } from './browser.mjs';
import { runCommand } from './runCommand.mjs';

const command = process.argv
  .slice(2)
  .map((argument) => (/^[\w./=:-]+$/.test(argument) ? argument : JSON.stringify(argument)))
  .join(' ');

process.exit(runCommand(command, { CHROMIUM: requireBrowser() }) ? 0 : 1);
