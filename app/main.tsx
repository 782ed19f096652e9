import './ui/base.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './layout/App.tsx';
import { startFingerprints } from './store/fingerprint.ts';
import { startNavigation } from './store/navigation.ts';
import { startProjector } from './store/projector.ts';
import { startRuns } from './store/runs.ts';
import { startFileDrops } from './store/sqlFiles.ts';
import { startTheme } from './store/theme.ts';
import { ignoreSecondClicks } from './ui/doubleClicks.ts';

ignoreSecondClicks();
startTheme();
startProjector();
startRuns();
startFingerprints();
startFileDrops();
void startNavigation();

createRoot(document.getElementById('root')!).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
