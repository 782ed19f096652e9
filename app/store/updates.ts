/** Keeps the site for use offline. A new version waits until the user asks for it. */
import { Workbox } from 'workbox-window';
import { create } from 'zustand';

/** `install` is present once a new version has been downloaded. */
export const useUpdate = create<{ install?: () => void }>(() => ({}));

export async function startOffline(): Promise<void> {
  // Browsers have no service workers on plain HTTP, and refuse them where storage is blocked.
  try {
    const worker = new Workbox('./sw.js');
    announceUpdates(worker);
    await worker.register({ immediate: true });
  } catch {
    return;
  }
}

function announceUpdates(worker: Workbox): void {
  let isWanted = false;
  const install = (): void => {
    isWanted = true;
    worker.messageSkipWaiting();
  };
  worker.addEventListener('waiting', () => useUpdate.setState({ install }));

  // Another tab may let the new version in. This one is then told, and is never reloaded unasked.
  worker.addEventListener('controlling', ({ isUpdate }) => {
    if (!isUpdate && !useUpdate.getState().install) return;
    useUpdate.setState({ install: () => location.reload() });
    if (isWanted) location.reload();
  });

  // Looking for a new version fails offline, which is no fault.
  document.addEventListener('visibilitychange', () => {
    if (!document.hidden) worker.update().catch(() => {});
  });
}
