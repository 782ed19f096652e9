import { EMBED_PARAMETER } from '../links/address.ts';

/** In another site's page, nothing is read from the reader's storage, and nothing is written. */
export const isEmbedded = new URLSearchParams(location.search).has(EMBED_PARAMETER);
