/** `#v1.PAYLOAD`: JSON, deflated in zlib's wrapper, in base64url. docs/links.md has the details. */
import { FlateErrorCode, strFromU8, strToU8, Unzlib, zlibSync, type FlateError } from 'fflate';
import { numeral } from '../base/wording.ts';

export const GITHUB_COMMENT_CHARACTERS = 65_536;

const VERSION = 1;
export const MOST_INFLATED_BYTES = 5_000_000;
/** Chromium refuses an address over 2 MiB. */
const MOST_LINK_CHARACTERS = 2_000_000;
/** Deflate expands at most about 1,000 times, so one slice overshoots the limit by 1 MB at most. */
const SLICE_BYTES = 1024;

const INFLATED_LIMIT = `${MOST_INFLATED_BYTES / 1_000_000} MB`;
const TRUNCATED = 'This link is cut short. Copy the whole of it, or ask for it again.';
const GARBLED = 'This link is damaged: part of it was changed or cut off. Ask for it again.';
const OVERSIZED = `This link unpacks to more than ${INFLATED_LIMIT}, the limit for a link.`;

/** A link that cannot be made or read. The message is for the user. */
export class LinkError extends Error {
  override readonly name = 'LinkError';
}

export function packLink(text: string): string {
  const tooLarge = `This scenario is over ${INFLATED_LIMIT}, the limit for a link. Use fewer rows.`;
  if (text.length > MOST_INFLATED_BYTES) throw new LinkError(tooLarge);
  const json = strToU8(text);
  if (json.length > MOST_INFLATED_BYTES) throw new LinkError(tooLarge);

  const hash = `#v${VERSION}.${toBase64Url(zlibSync(json))}`;
  if (hash.length > MOST_LINK_CHARACTERS) {
    const most = numeral(MOST_LINK_CHARACTERS);
    throw new LinkError(`This link would be over ${most} characters long. Use fewer rows.`);
  }
  return hash;
}

export function unpackLink(hash: string): string {
  const match = /^#v(\d{1,6})(?:\.(.*))?$/s.exec(hash);
  if (!match) throw new LinkError('This is not a link that nullscope knows.');
  const version = Number(match[1]);
  if (version > VERSION) {
    throw new LinkError(
      `This link is in format ${version}, from a newer version of nullscope. This one reads format ${VERSION}.`,
    );
  }
  if (version < VERSION) throw new LinkError(GARBLED);
  return strFromU8(inflate(fromBase64Url(match[2] ?? '')));
}

function inflate(packed: Uint8Array): Uint8Array {
  const wrapperBytes = 6;
  if (packed.length <= wrapperBytes) throw new LinkError(TRUNCATED);

  const output = new Uint8Array(MOST_INFLATED_BYTES);
  let size = 0;
  const stream = new Unzlib((chunk) => {
    if (size + chunk.length > output.length) throw new LinkError(OVERSIZED);
    output.set(chunk, size);
    size += chunk.length;
  });
  try {
    for (let start = 0; start < packed.length; start += SLICE_BYTES) {
      const end = start + SLICE_BYTES;
      stream.push(packed.subarray(start, end), end >= packed.length);
    }
  } catch (error) {
    if (error instanceof LinkError) throw error;
    const ranOut = (error as FlateError).code === FlateErrorCode.UnexpectedEOF;
    throw new LinkError(ranOut ? TRUNCATED : GARBLED);
  }

  // fflate skips the checksum, and one changed letter can inflate to another valid scenario.
  const json = output.subarray(0, size);
  const checksum = new DataView(packed.slice(-4).buffer).getUint32(0);
  if (checksum !== adler32(json)) throw new LinkError(GARBLED);
  return json;
}

function adler32(bytes: Uint8Array): number {
  const modulus = 65_521;
  let low = 1;
  let high = 0;
  for (const byte of bytes) {
    low = (low + byte) % modulus;
    high = (high + low) % modulus;
  }
  return high * 0x10000 + low;
}

function toBase64Url(bytes: Uint8Array): string {
  return btoa(strFromU8(bytes, true)).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

function fromBase64Url(text: string): Uint8Array {
  if (/[^\w-]/.test(text)) throw new LinkError(GARBLED);
  // No whole number of bytes leaves a single letter over.
  if (text.length % 4 === 1) throw new LinkError(TRUNCATED);
  return strToU8(atob(text.replaceAll('-', '+').replaceAll('_', '/')), true);
}
