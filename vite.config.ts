import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

export default defineConfig({
  // Relative addresses let the site be served from any folder of any host.
  base: './',
  envPrefix: 'NULLSCOPE_PUBLIC_',
  plugins: [react()],
  worker: { format: 'es' },
  build: {
    outDir: 'dist/site',
    assetsInlineLimit: 0,
    // Monaco is one large chunk, which is loaded after the first verdict.
    chunkSizeWarningLimit: 4000,
  },
});
