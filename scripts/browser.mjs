import { existsSync } from 'node:fs';
import path from 'node:path';
import { chromium } from '@playwright/test';
import { runCommand } from './runCommand.mjs';

/** The headless shell comes first, since it opens a page with far less work. */
const COMMAND_NAMES = [
  'chromium-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
];
const USUAL_PLACES = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
];

/**
 * @param {string} name
 * @returns {string[]}
 */
function onPath(name) {
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  return folders.map((folder) => path.join(folder, name)).filter(existsSync);
}

/** @returns {string | undefined} */
function findBrowser() {
  return [...COMMAND_NAMES.flatMap(onPath), ...USUAL_PLACES, chromium.executablePath()].find(
    existsSync,
  );
}

/**
 * The Firefox that FIREFOX names, or else one of this machine. None is installed.
 * @returns {string | undefined}
 */
export function findFirefox() {
  const usual = [
    ...['firefox-esr', 'firefox'].flatMap(onPath),
    '/Applications/Firefox.app/Contents/MacOS/firefox',
    'C:\\Program Files\\Mozilla Firefox\\firefox.exe',
  ];
  return process.env.FIREFOX ?? usual.find(existsSync);
}

/** @returns {boolean} */
function installBrowser() {
  const mayUseApt = process.getuid?.() === 0 && onPath('apt-get').length > 0;
  const systemLibraries = mayUseApt ? ' --with-deps' : '';
  if (runCommand(`npx playwright install --no-shell${systemLibraries} chromium`)) return true;
  return (
    mayUseApt &&
    runCommand('apt-get update && apt-get install -y chromium-headless-shell', {
      DEBIAN_FRONTEND: 'noninteractive',
    })
  );
}

/**
 * @param {string} message
 * @returns {never}
 */
function giveUp(message) {
  console.error(message);
  process.exit(1);
}

/**
 * The path of a Chrome or Chromium, which is installed first if there is none.
 * @returns {string}
 */
export function requireBrowser() {
  const chosen = process.env.CHROMIUM;
  if (chosen) {
    return (
      [chosen, ...onPath(chosen)].find(existsSync) ??
      giveUp(`CHROMIUM is set to ${chosen}, which does not exist.`)
    );
  }
  if (findBrowser() === undefined) installBrowser();
  return (
    findBrowser() ??
    giveUp(
      'The browser tests need Chrome or Chromium, and none could be installed.\n' +
        'Install one (on Debian: sudo apt-get install chromium), or set CHROMIUM to its path.',
    )
  );
}
