/** The service worker: it keeps the whole site at once, but a real engine or the solver only once it is used. */
import { VitePWA } from 'vite-plugin-pwa';

/** Marks their workers by name, so that they can be left out of the first download. */
export function workerFileName({ facadeModuleId }) {
  const prefix = facadeModuleId?.includes('/app/engines/workers/') ? 'real-' : '';
  return `assets/${prefix}[name]-[hash].js`;
}

export function offline() {
  return VitePWA({
    // app/offline registers it after the first verdict, and asks before a new version takes over.
    injectRegister: false,
    registerType: 'prompt',
    manifest: false,
    workbox: {
      globPatterns: ['**/*.{html,js,css,svg,woff2,ttf}'],
      globIgnores: ['assets/real-*'],
      // Monaco is one chunk of over 3 MB.
      maximumFileSizeToCacheInBytes: 6_000_000,
      clientsClaim: true,
      inlineWorkboxRuntime: true,
      // Other pages of the host may live under the same folder.
      navigateFallback: null,
      ignoreURLParametersMatching: [/./],
      runtimeCaching: [
        {
          urlPattern: /\/assets\/(?:real-[^/]+\.js|[^/]+\.bin)$/,
          handler: 'CacheFirst',
          options: {
            cacheName: 'nullscope-real-engines',
            matchOptions: { ignoreVary: true },
            // The three engines and the solver have ten files. Those of old versions make way.
            expiration: { maxEntries: 15, purgeOnQuotaError: true },
          },
        },
      ],
    },
  });
}
