// The allowed origin is always `*`. A browser never pairs that with cookies, so another origin can
// act anonymously or with a token, and never as whoever is signed in.
import { HEADERS } from './request-fields';
import type { HeaderMap } from './responses';

/** A wildcard here would not cover Authorization. */
const REQUEST_HEADERS = [
  'Authorization',
  'Content-Type',
  'Content-Encoding',
  ...Object.keys(HEADERS),
  'MCP-Protocol-Version',
].join(', ');

export function preflightHeaders(methods: string): HeaderMap {
  return {
    'Access-Control-Allow-Methods': methods,
    'Access-Control-Allow-Headers': REQUEST_HEADERS,
    'Access-Control-Max-Age': '7200',
  };
}

export const SHARED_WITH_ANY_ORIGIN: HeaderMap = {
  'Access-Control-Allow-Origin': '*',
  'Access-Control-Expose-Headers': '*',
};
