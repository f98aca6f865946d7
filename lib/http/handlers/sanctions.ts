import { z } from 'zod';
import { ban, liftAddressBan, listAddressBans, reachOfBan } from '@/lib/abuse/bans';
import { hashBlock, importHashes, unblockHash } from '@/lib/abuse/blocklist';
import { pagingSchema } from '@/lib/shared/api/account-schemas';
import { pageOf } from '@/lib/shared/api/api-types';
import {
  banSchema,
  banTargetSchema,
  blockSchema,
  importQuerySchema,
} from '@/lib/shared/api/moderation-schemas';
import { addressBan, banReach, importCounts } from '@/lib/shared/api/moderation-types';
import { GIB } from '@/lib/shared/units/size';
import { streamedBody } from '../read-body';
import { group, operation } from '../route';

const MAX_IMPORT_BYTES = GIB;

export const sanctionRoutes = group(
  { section: 'Bans and blocks', label: 'admin' },

  operation({
    id: 'ban',
    method: 'POST',
    path: '/api/v1/admin/bans',
    summary: 'Ban an account or an IP address',
    description:
      'Give exactly one of `username`, `address` and `pasteId`. An account stays banned until you [unban it](#changeUser), and an IP address for 30 days. Repeating a ban renews it. With `endPastes`, up to 200 pastes in the queue and 50 others are down before the reply, and a background job takes down the rest.',
    caller: 'moderator',
    body: banSchema,
    example: { address: '192.0.2.1', reason: 'Spam' },
    errors: ['not_found'],
    handle: ({ services, caller, body }) => ban(services, caller, body),
  }),

  // A POST, so that no IP address is in a URL, which a proxy would log.
  operation({
    id: 'countBanReach',
    method: 'POST',
    path: '/api/v1/admin/bans/reach',
    summary: 'Count the pastes that a ban would take down',
    description: 'Give exactly one of `username`, `address` and `pasteId`. It changes nothing.',
    caller: 'moderator',
    onlyReads: true,
    body: banTargetSchema,
    example: { address: '192.0.2.1' },
    reply: banReach,
    errors: ['not_found'],
    handle: ({ services, caller, body }) => reachOfBan(services, caller, body),
  }),

  operation({
    id: 'listBans',
    method: 'GET',
    path: '/api/v1/admin/bans',
    summary: 'List banned IP addresses',
    caller: 'moderator',
    query: pagingSchema,
    reply: pageOf(addressBan),
    handle: ({ services, query }) => listAddressBans(services, query),
  }),

  operation({
    id: 'liftBan',
    method: 'DELETE',
    path: '/api/v1/admin/bans/:id',
    summary: 'Lift the ban of an IP address',
    caller: 'moderator',
    errors: ['not_found'],
    handle: ({ services, caller, params }) => liftAddressBan(services, caller.actor, params.id),
  }),

  operation({
    id: 'blockHash',
    method: 'POST',
    path: '/api/v1/admin/blocklist',
    summary: 'Block a hash',
    description:
      'New pastes and files with this SHA-256 are refused. Existing ones stay up until the next rescan. The hash of an empty file never blocks anything.',
    caller: 'moderator',
    body: blockSchema,
    example: { sha256: '0'.repeat(64), reason: 'Malware' },
    status: 201,
    reply: z.object({ sha256: z.string(), reason: z.string() }),
    async handle({ services, caller, body }) {
      await services.db.blockHash(hashBlock(services, caller.actor, body));
      return { sha256: body.sha256, reason: body.reason };
    },
  }),

  operation({
    id: 'importHashes',
    method: 'POST',
    path: '/api/v1/admin/blocklist/import',
    summary: 'Block a list of hashes',
    description:
      'The body has a SHA-256 on each line, at its start or in a CSV column. It may be up to 1 GiB.',
    caller: 'moderator',
    query: importQuerySchema,
    body: 'bytes',
    example: { reason: 'Malware' },
    reply: importCounts,
    handle(call) {
      const { services, caller, query } = call;
      return importHashes(
        services,
        caller.actor,
        query.reason,
        streamedBody(call, MAX_IMPORT_BYTES),
      );
    },
  }),

  operation({
    id: 'unblockHash',
    method: 'DELETE',
    path: '/api/v1/admin/blocklist/:hash',
    summary: 'Unblock a hash',
    params: { hash: 'The SHA-256, in hex.' },
    caller: 'moderator',
    errors: ['not_found'],
    handle: ({ services, caller, params }) => unblockHash(services, caller.actor, params.hash),
  }),
);
