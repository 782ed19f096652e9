import {
  writeScenarioFile,
  type NamedScenario,
} from '../../engine/workbench/links/scenarioFile.ts';
import { download, fileStem } from '../ui/download.ts';

export function downloadScenario(named: NamedScenario): void {
  const content = new Blob([writeScenarioFile(named)], { type: 'application/json' });
  download(content, `${fileStem(named.name, 'scenario')}.nullscope.json`);
}
