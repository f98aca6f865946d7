// The tools that make, list and delete pastes. Each is the API's own call, with fewer members.
import { z } from 'zod';
import { requireUser } from '@/lib/callers/caller';
import { createPaste } from '@/lib/pastes/create-paste';
import { deletePaste } from '@/lib/pastes/delete-paste';
import { listOwnPastes } from '@/lib/pastes/owned-pastes';
import { searchOwnPastes } from '@/lib/pastes/search/search-pastes';
import { listQuerySchema } from '@/lib/shared/api/account-schemas';
import type { PasteMetadata } from '@/lib/shared/api/api-types';
import { jsonPasteSchema } from '@/lib/shared/api/json-paste';
import { parseFields } from '@/lib/shared/api/parse-fields';
import { invalidField } from '@/lib/shared/errors';
import { parsePasteOptions } from '@/lib/shared/paste/paste-options';
import { fromJson } from '../json-paste';
import { linkSchema, parseLink } from './link';
import { dataResult, textResult, type Tool } from './tool';

const LISTED_BY_DEFAULT = 20;

const withDeleteToken = z.object({
  deleteToken: z
    .string('expected text.')
    .optional()
    .describe('The deleteToken of the paste to revise or delete. Its owner needs none.'),
});

export const createTool: Tool = {
  name: 'create_paste',
  title: 'Create a paste',
  description:
    'Share text, or several files, and get its link. Give content or files. For a log, set redact to mask credentials.',
  annotations: { readOnlyHint: false, destructiveHint: false, openWorldHint: true },
  does: 'create',
  input: jsonPasteSchema
    .omit({ encrypted: true, charset: true, forkOf: true, burn: true })
    .extend(withDeleteToken.shape),
  async run({ services, caller, client }, input) {
    const { deleteToken } = parseFields(withDeleteToken, input);
    const { sent, options = [], password = null } = fromJson({ ...input, deleteToken: null });
    const given = { sent, options: parsePasteOptions(options), password, deleteToken };
    return dataResult(
      await createPaste(services, { caller, client, ...given, idempotencyKey: null }),
    );
  },
};

const listInput = listQuerySchema
  .pick({ q: true, title: true, visibility: true, cursor: true })
  .extend({ limit: listQuerySchema.shape.limit.describe(`The default is ${LISTED_BY_DEFAULT}.`) });

/** Every member costs an agent room, so those with nothing to say are left out. */
function summarise(paste: PasteMetadata) {
  const { id, url, title, size, syntax, visibility, createdAt, expiresAt, files } = paste;
  const { maxViews, passwordProtected, encrypted, live, excerpt, excerptLine, excerptFile } = paste;
  const rest = { title, size, syntax, fileCount: files?.length, maxViews, passwordProtected };
  const said = Object.entries({ ...rest, encrypted, live, excerpt, excerptLine, excerptFile });
  const always = { id, url, visibility, createdAt, expiresAt };
  return { ...always, ...Object.fromEntries(said.filter(([, value]) => value)) };
}

export const listTool: Tool = {
  name: 'list_pastes',
  title: 'List your pastes',
  description:
    "List the account's own pastes, newest first, or search them with q. For more, pass nextCursor as cursor.",
  annotations: { readOnlyHint: true, openWorldHint: false },
  does: 'read',
  input: listInput,
  async run({ services, caller }, input) {
    const account = requireUser(caller);
    const { limit = LISTED_BY_DEFAULT, ...asked } = parseFields(listInput, input);
    const query = { ...listQuerySchema.parse({}), ...asked, limit };
    const page = await (query.q === undefined
      ? listOwnPastes(services, account.user.id, query)
      : searchOwnPastes(services, account, query));
    return dataResult({ ...page, items: page.items.map(summarise) });
  },
};

const deleteInput = z.strictObject({
  link: linkSchema,
  only: z.boolean('expected true or false.').optional().describe('Delete only this version.'),
  ...withDeleteToken.shape,
});

export const deleteTool: Tool = {
  name: 'delete_paste',
  title: 'Delete a paste',
  description: 'Delete a paste with all its files and versions. This cannot be undone.',
  annotations: {
    readOnlyHint: false,
    destructiveHint: true,
    idempotentHint: true,
    openWorldHint: false,
  },
  does: 'delete',
  input: deleteInput,
  async run(call, input) {
    const { link, only, deleteToken } = parseFields(deleteInput, input);
    const { id, file, wantsLatest, ...linked } = parseLink(call, link);
    if (file !== undefined)
      throw invalidField('link', 'one file cannot be deleted. To delete them all, give the id.');
    if (only && wantsLatest) throw invalidField('link', "with only, give that version's own id.");
    const token = deleteToken ?? linked.deleteToken ?? null;
    await deletePaste(call.services, id, token, call.caller, { only });
    return textResult(`Deleted ${only ? 'the version' : 'the paste'} ${id}.`);
  },
};
