/** A gzipped file of the site. See scripts/packedFiles.mjs. */
declare module '*?packed' {
  const file: Readonly<{ url: string; bytes: number }>;
  export default file;
}
