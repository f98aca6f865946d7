import type { Problem } from '@/lib/shared/api/api-types';
import { type HeaderMap, json, plainText } from './responses';

/** What the routes that speak one protocol have in common. */
export interface Protocol {
  /** Words an error. It must send the headers that it is given. */
  refuse(problem: Problem, headers: HeaderMap): Response;
  /** It answers on the content host too. A cache may keep its replies, so none is one client's. */
  anyHost?: true;
  /** Pages of other origins may not read its replies. */
  sameOrigin?: true;
}

export const API: Protocol = {
  refuse: (problem, headers) =>
    json(problem, problem.status, { ...headers, 'Content-Type': 'application/problem+json' }),
};

export const TEXT: Protocol = {
  refuse: ({ detail, status }, headers) =>
    plainText(detail, status, { ...headers, 'Access-Control-Allow-Origin': '*' }),
  anyHost: true,
};
