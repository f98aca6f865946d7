import { z } from 'zod';
import { ACCOUNTS, TOKENS } from './account-operations';
import { ADMINISTRATION } from './admin-operations';
import { MODERATION, REPORTS, SANCTIONS } from './moderation-operations';
import { callsOf, type Operations } from './operation';
import { FILES, PASTES } from './paste-operations';

const ITSELF: Operations = {
  'GET /openapi.json': {
    id: 'getOpenApi',
    summary: 'Get the OpenAPI document',
    caller: 'no token',
    status: 200,
    reply: z.record(z.string(), z.unknown()).describe('OpenAPI 3.1.'),
  },
};

/** Every call under `/api/v1`. A test fails when a route is missing from it. */
export const SECTIONS = Object.entries({
  Pastes: PASTES,
  'Large files': FILES,
  Tokens: TOKENS,
  Accounts: ACCOUNTS,
  Reports: REPORTS,
  Moderation: MODERATION,
  'Bans and blocks': SANCTIONS,
  Administration: ADMINISTRATION,
  Description: ITSELF,
}).map(([title, operations]) => ({ title, calls: callsOf(operations) }));
