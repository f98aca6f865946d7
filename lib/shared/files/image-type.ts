/** Formats that hold pixels and nothing that can run, by their first bytes. Never SVG. */
const IMAGE_SIGNATURES: [string, RegExp][] = [
  ['image/png', /^\x89PNG\r\n\x1a\n/],
  ['image/jpeg', /^\xff\xd8\xff/],
  ['image/gif', /^GIF8[79]a[^]*\0/],
  ['image/webp', /^RIFF[^]{4}WEBPVP8/],
];

export const IMAGE_TYPES = IMAGE_SIGNATURES.map(([type]) => type);

export function imageTypeOf(bytes: Uint8Array): string | null {
  const start = String.fromCharCode(...bytes.subarray(0, 32));
  return IMAGE_SIGNATURES.find(([, signature]) => signature.test(start))?.[0] ?? null;
}
