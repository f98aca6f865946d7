import { z } from 'zod';
import { pagingSchema } from '@/lib/shared/account-schemas';
import * as schemas from '@/lib/shared/moderation-schemas';
import * as replies from './moderation-replies';
import type { Operation, Operations } from './operation';
import { PAGING_NOTES } from './paste-operations';
import { pageOf } from './replies';

const READING = { caller: 'moderator', status: 200 } satisfies Partial<Operation>;
const PAGED = { ...READING, query: pagingSchema, notes: PAGING_NOTES };
const RULING = {
  caller: 'moderator',
  status: 204,
  errors: ['not_found'],
} satisfies Partial<Operation>;

export const REPORTS: Operations = {
  'POST /pastes/{id}/reports': {
    id: 'reportPaste',
    summary: 'Report a paste',
    description: 'It queues the paste for a moderator, and does nothing else to it.',
    caller: 'anyone',
    body: schemas.reportSchema,
    example: { reason: 'spam' },
    status: 202,
    reply: z.object({ received: z.literal(true) }),
    errors: ['not_found', 'gone', 'rate_limited'],
  },
  'GET /account/takedowns': {
    id: 'listOwnTakedowns',
    summary: 'List your pastes that were taken down',
    caller: 'account',
    query: pagingSchema,
    notes: { ...PAGING_NOTES, limit: 'The default is 100.' },
    status: 200,
    reply: pageOf(replies.ownTakedown),
  },
};

export const MODERATION: Operations = {
  'GET /admin/overview': {
    ...READING,
    id: 'getOverview',
    summary: 'Get daily counts and the busiest pastes',
    reply: replies.overview,
  },
  'GET /admin/queue': {
    ...PAGED,
    id: 'listQueue',
    summary: 'List pastes that wait for review',
    reply: pageOf(replies.queueItem),
  },
  'GET /admin/reports': {
    ...PAGED,
    id: 'listReports',
    summary: 'List open reports',
    reply: pageOf(replies.report),
  },
  'GET /admin/pastes/{id}': {
    ...READING,
    id: 'lookUpPaste',
    summary: 'Look up a paste and its reports',
    reply: replies.queueItem,
    errors: ['not_found'],
  },
  'POST /admin/pastes/{id}/preview': {
    ...READING,
    id: 'previewPaste',
    summary: 'Look into a paste',
    description: 'It never burns. A look into a protected paste is recorded.',
    body: schemas.previewSchema,
    notes: { part: 'Which 64 KiB of the text, counted from 1.' },
    example: { part: 1 },
    reply: replies.preview,
    errors: ['forbidden', 'not_found', 'gone'],
  },
  'POST /admin/pastes/{id}/image': {
    ...READING,
    id: 'previewImage',
    summary: 'Look at a paste that is an image',
    description: "Its bytes, on a preview's terms. The preview gives their type.",
    reply: 'application/octet-stream',
    errors: ['forbidden', 'not_found', 'gone'],
  },
  'POST /admin/pastes/{id}/takedown': {
    ...RULING,
    id: 'takeDownPaste',
    summary: 'Take a paste down',
    body: schemas.takedownSchema,
    notes: { legal: 'Its link then answers 451, and not 410.' },
    example: { reason: 'Phishing' },
  },
  'POST /admin/pastes/{id}/restore': {
    ...RULING,
    id: 'restorePaste',
    summary: 'Undo a takedown',
    errors: ['not_found', 'gone'],
  },
  'POST /admin/pastes/{id}/erase': {
    ...RULING,
    id: 'erasePaste',
    summary: 'Erase a paste that was taken down, for good',
  },
  'POST /admin/pastes/{id}/dismiss': {
    ...RULING,
    id: 'dismissReports',
    summary: "Dismiss a paste's reports",
    body: schemas.dismissSchema,
    notes: {
      seen: 'The ids in the reports that you were given. Later ones stay open. Without it, all are closed.',
    },
    example: {},
  },
  'GET /admin/pastes/{id}/audit': {
    ...READING,
    id: 'getPasteAudit',
    summary: 'Get what was done to a paste',
    query: schemas.auditQuerySchema,
    reply: z.object({ items: z.array(replies.auditItem) }),
    orAs: 'application/jsonl',
    errors: ['not_found'],
  },
  'GET /admin/audit': {
    ...READING,
    id: 'exportAudit',
    summary: 'Download the audit trail',
    description: 'One AuditItem on each line.',
    query: schemas.auditExportSchema,
    reply: 'application/jsonl',
  },
};

export const SANCTIONS: Operations = {
  'POST /admin/bans': {
    ...RULING,
    id: 'ban',
    summary: 'Ban an account or an address',
    description: 'Give exactly one of username, address and pasteId.',
    body: schemas.banSchema,
    notes: {
      pasteId: 'Stands for the address that made this paste.',
      endPastes: 'Take their pastes down too.',
    },
    example: { address: '192.0.2.1', reason: 'Spam' },
  },
  'GET /admin/bans': {
    ...PAGED,
    id: 'listBans',
    summary: 'List banned addresses',
    reply: pageOf(replies.addressBan),
  },
  'DELETE /admin/bans/{id}': { ...RULING, id: 'liftBan', summary: "Lift an address's ban" },
  'POST /admin/blocklist': {
    id: 'blockHash',
    summary: 'Block a hash',
    caller: 'moderator',
    body: schemas.blockSchema,
    notes: { sha256: 'Of the bytes as pasted.' },
    example: { sha256: '0'.repeat(64), reason: 'Malware' },
    status: 201,
    reply: z.object({ sha256: z.string(), reason: z.string() }),
  },
  'POST /admin/blocklist/import': {
    id: 'importHashes',
    summary: 'Block a list of hashes',
    description: 'The body has a SHA-256 at the start of each line.',
    caller: 'moderator',
    query: schemas.importQuerySchema,
    body: 'bytes',
    example: { reason: 'Malware' },
    status: 200,
    reply: replies.importCounts,
  },
  'DELETE /admin/blocklist/{hash}': { ...RULING, id: 'unblockHash', summary: 'Unblock a hash' },
};
