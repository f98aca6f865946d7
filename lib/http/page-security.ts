import { randomUUID } from 'node:crypto';
import type { Config } from '@/lib/infra/config/config';
import type { PasteView } from '@/lib/shared/pages/paste-view';
import type { HeaderMap } from './responses';

/** Node draws the randomness for these in bulk, which makes one far cheaper than `randomBytes`. */
export function newNonce(): string {
  return randomUUID();
}

/** Where the editor may PUT a large file, if that is not the site. */
function uploadSources({ s3 }: Config): string[] {
  if (!s3?.directUploads) return [];
  if (s3.endpoint) return [new URL(s3.endpoint).origin];
  // The SDK puts a bucket with a dot in its name in the path, and any other in the host.
  const host = `s3.${s3.region}.amazonaws.com`;
  return [
    s3.bucket.includes('.') ? `https://${host}/${s3.bucket}/` : `https://${s3.bucket}.${host}`,
  ];
}

/**
 * A cached page keeps its nonce. That gives nothing away: the only text in it that a stranger
 * chose is its own paste, which was fixed before the nonce was drawn.
 */
function contentSecurityPolicy(config: Config, nonce: string): string {
  const { contentUrl, development } = config;
  return [
    "default-src 'none'",
    `script-src 'nonce-${nonce}' 'strict-dynamic'${development ? " 'unsafe-eval'" : ''}`,
    `style-src 'self' ${development ? "'unsafe-inline'" : `'nonce-${nonce}'`}`,
    ["connect-src 'self'", contentUrl, ...uploadSources(config)].join(' '),
    "worker-src 'self'",
    // For the sandbox that diagrams are drawn in.
    "frame-src 'self'",
    `img-src 'self' data: blob: ${contentUrl}`,
    "font-src 'self'",
    "form-action 'self'",
    "base-uri 'none'",
    "frame-ancestors 'none'",
  ].join('; ');
}

/**
 * A page is cut off from the window that opened it, unless it shows a text that its link alone opens.
 * The cut costs a new tab a second process before it can paint, and that window has the link anyway.
 * What it gains is that it can send the tab to another address, until the tab shows any other page.
 */
export function pageSecurityHeaders(config: Config, nonce: string, view?: PasteView): HeaderMap {
  return {
    'Content-Security-Policy': contentSecurityPolicy(config, nonce),
    // With no-referrer, a form would send `Origin: null` even to this site.
    'Referrer-Policy': 'same-origin',
    'X-Content-Type-Options': 'nosniff',
    ...(view?.kind !== 'text' && { 'Cross-Origin-Opener-Policy': 'same-origin' }),
  };
}

/**
 * An embed is the one page that may be framed, so it can send nothing and hold no form. It names no
 * `frame-ancestors`, since even `*` would refuse a local file or a desktop app.
 */
export function embedSecurityHeaders({ contentUrl }: Config, nonce: string): HeaderMap {
  return {
    'Content-Security-Policy': [
      "default-src 'none'",
      `script-src 'nonce-${nonce}' 'strict-dynamic'`,
      "style-src 'self'",
      "worker-src 'self'",
      `img-src data: ${contentUrl}`,
      "font-src 'self'",
      "form-action 'none'",
      "base-uri 'none'",
    ].join('; '),
    'Referrer-Policy': 'no-referrer',
    'X-Content-Type-Options': 'nosniff',
    // Even of a public paste, whose own page is the one to list.
    'X-Robots-Tag': 'noindex',
  };
}
