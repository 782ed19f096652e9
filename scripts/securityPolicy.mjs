/** The built site's Content-Security-Policy. docs/hosting.md explains each exception. */
export const POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "worker-src 'self'",
  "connect-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "font-src 'self'",
  "img-src 'self' data:",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

/** Puts the policy in the page, and in `_headers`, since only a header reaches the workers. */
export function securityPolicy() {
  return {
    name: 'security-policy',
    apply: 'build',
    transformIndexHtml: (html) =>
      html.replace(
        /<meta charset.*>/,
        `$&\n    <meta http-equiv="Content-Security-Policy" content="${POLICY}" />`,
      ),
    generateBundle() {
      const source = `/*\n  Content-Security-Policy: ${POLICY}\n  X-Content-Type-Options: nosniff\n`;
      this.emitFile({ type: 'asset', fileName: '_headers', source });
    },
  };
}
