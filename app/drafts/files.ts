import {
  writeScenarioFile,
  type NamedScenario,
} from '../../engine/workbench/links/scenarioFile.ts';
import { download } from '../ui/download.ts';

export function downloadScenario(named: NamedScenario): void {
  const stem = named.name.replaceAll(/[^\p{L}\p{N}]+/gu, '-').replaceAll(/^-|-$/g, '');
  const content = new Blob([writeScenarioFile(named)], { type: 'application/json' });
  download(content, `${stem.slice(0, 60) || 'scenario'}.nullscope.json`);
}
