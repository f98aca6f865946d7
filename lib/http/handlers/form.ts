// The editor without JavaScript.
import { ANONYMOUS, type Caller } from '@/lib/callers/caller';
import { hmac } from '@/lib/infra/crypto/digest';
import { createPaste } from '@/lib/pastes/create-paste';
import { findLink, sizeLimitOf } from '@/lib/pastes/requests/links';
import { defaultTerms, sizeLimit } from '@/lib/pastes/terms';
import { PastewellError } from '@/lib/shared/errors';
import { MIN_IDEMPOTENCY_KEY_CHARACTERS } from '@/lib/shared/limits';
import { allowedFor } from '@/lib/shared/paste/audience';
import { parsePasteOptions, type PasteOptions } from '@/lib/shared/paste/paste-options';
import { readersOf } from '@/lib/shared/paste/readers';
import { requireViews } from '@/lib/shared/paste/typed-views';
import { KIB } from '@/lib/shared/units/size';
import { typedPassword } from '@/lib/shared/paste/typed-password';
import { describeWarning } from '@/lib/shared/credentials/warnings';
import { callerOfCookie } from '../authenticate';
import type { Context } from '../context';
import { redirectToReceipt } from '../form/receipt';
import { authorOf, requireSameAuthor } from '../form/author';
import { refusalPage } from '../form/refusal-page';
import { toProblem } from '../problems';
import { TEXT } from '../protocol';
import { namingLimit } from '../protocols/submission';
import { sentText } from '../protocols/usage';
import { withBody } from '../read-body';
import { plainText } from '../responses';
import { group, route } from '../route';

/** One stored byte is at most six on the wire: a line break travels as %0D%0A. */
const WORST_INFLATION = 6;
const OTHER_FIELDS_BYTES = 16 * KIB;
const MAX_FIELDS = 32;
const WARNINGS_IN_A_RECEIPT = 5;
const NOT_OPTIONS = ['text', 'password', 'formKey', 'author', 'maxViews'];

/** Browsers on plain HTTP send no Sec-Fetch-Site, and text browsers send only a Referer. */
function isFromThisSite({ request: { headers }, services }: Context): boolean {
  const site = headers.get('sec-fetch-site');
  if (site !== null) return site === 'same-origin';
  const from = URL.parse(headers.get('origin') ?? headers.get('referer') ?? '');
  return (
    from !== null && (from.origin === services.config.siteUrl || from.host === headers.get('host'))
  );
}

function checkSender(context: Context): void {
  const { siteUrl } = context.services.config;
  if (context.host === 'content' || !isFromThisSite(context)) {
    const detail = `This form was not sent from this site. Create the paste at ${siteUrl}.`;
    throw new PastewellError('forbidden', detail);
  }
}

function checkType({ request, services }: Context): void {
  if (request.headers.get('content-type')?.startsWith('application/x-www-form-urlencoded')) return;
  const detail = `This URL only accepts the editor’s form. Programs can POST to ${services.config.siteUrl}/api/v1/pastes.`;
  throw new PastewellError('invalid_request', detail);
}

function readFields(body: Uint8Array): URLSearchParams {
  const pairs = new TextDecoder().decode(body).split('&', MAX_FIELDS + 1);
  if (pairs.length <= MAX_FIELDS) return new URLSearchParams(pairs.join('&'));
  throw new PastewellError('invalid_request', 'This is not the editor’s form. Start a new paste.');
}

/** `limit` is the paste's, and so is the one that a refusal names. */
function withFields(
  context: Context,
  limit: number,
  consume: (fields: URLSearchParams) => Promise<Response>,
): Promise<Response> {
  checkType(context);
  return withBody(context, WORST_INFLATION * limit + OTHER_FIELDS_BYTES, (body) =>
    consume(readFields(body)),
  ).catch(namingLimit(limit));
}

function textIn(fields: URLSearchParams): Uint8Array<ArrayBuffer> {
  // Browsers send every line break in a textarea as CRLF, whatever was typed.
  const text = (fields.get('text') ?? '').replaceAll('\r\n', '\n');
  if (text !== '') return new TextEncoder().encode(text);
  throw new PastewellError('empty_paste', 'There is no text yet. Type or paste some, then save.');
}

/** A double click makes one paste, while a page that is gone back to and changed makes another. */
function idempotencyKeyOf(fields: URLSearchParams): string | null {
  const formKey = fields.get('formKey') ?? '';
  return formKey.length < MIN_IDEMPOTENCY_KEY_CHARACTERS
    ? null
    : hmac(formKey, 'form', [...fields]);
}

/** A typed view limit holds whether or not its box is ticked, and the box alone means one view. */
function optionsIn(fields: URLSearchParams): PasteOptions {
  const options = parsePasteOptions([...fields].filter(([name]) => !NOT_OPTIONS.includes(name)));
  const views = fields.get('maxViews')?.trim();
  return views ? { ...options, burn: true, maxViews: requireViews(views) } : options;
}

async function submit(
  { services, client }: Context,
  caller: Caller,
  fields: URLSearchParams,
): Promise<Response> {
  const sent = textIn(fields);
  const options = optionsIn(fields);
  const password = typedPassword(fields.get('password') ?? '');

  const { id, deleteToken, expiresAt, warnings } = await createPaste(services, {
    caller,
    client,
    sent,
    options,
    password,
    idempotencyKey: idempotencyKeyOf(fields),
  });
  const passwordProtected = password !== null;
  const { config } = services;
  const { visibility = defaultTerms(config, caller).visibility } = options;
  const { draftable } = allowedFor({ ...options, visibility, passwordProtected });
  return redirectToReceipt(config, {
    id,
    deleteToken,
    expiresAt,
    title: draftable ? (options.title ?? null) : null,
    createdAt: new Date(services.now()).toISOString(),
    burn: options.burn,
    maxViews: options.maxViews,
    passwordProtected,
    owned: caller.kind === 'user',
    ...readersOf(visibility, config.anonymousReads, caller.kind === 'user'),
    warnings: warnings.slice(0, WARNINGS_IN_A_RECEIPT).map(describeWarning),
  });
}

/** A refusal is a page that keeps the typed text. */
async function takeForm(context: Context): Promise<Response> {
  const { config, log } = context.services;
  let fields: URLSearchParams | null = null;
  let caller: Caller = ANONYMOUS;
  try {
    checkSender(context);
    caller = await callerOfCookie(context.services, context.request.headers);
    return await withFields(context, sizeLimit(config, caller), (read) => {
      fields = read;
      return submit(context, requireSameAuthor(caller, fields), fields);
    });
  } catch (error) {
    return refusalPage(config, toProblem(error, log), fields, authorOf(caller));
  }
}

/** A request link's page sends no origin, so that it stays secret. None is needed, as no cookie counts. */
async function takeRequestForm(context: Context, id: string): Promise<Response> {
  const { services, client } = context;
  const { config, log } = services;
  try {
    const link = await findLink(services, id);
    return await withFields(context, sizeLimitOf(config, link), async (fields) => {
      const created = await createPaste(services, {
        caller: ANONYMOUS,
        client,
        link,
        sent: textIn(fields),
        options: optionsIn(fields),
        password: typedPassword(fields.get('password') ?? ''),
        idempotencyKey: idempotencyKeyOf(fields),
      });
      return plainText(sentText(config, link.user.username, created));
    });
  } catch (error) {
    return refusalPage(config, toProblem(error, log), null, '');
  }
}

export const formRoutes = group(
  { label: 'other', protocol: TEXT },
  route({
    method: 'GET',
    path: '/new',
    label: 'site',
    caller: 'unchecked',
    handle: ({ services: { config } }) =>
      plainText(`The editor is at ${config.siteUrl}/`, 302, { Location: `${config.siteUrl}/` }),
  }),
  route({
    method: 'POST',
    path: '/new',
    label: 'create',
    caller: 'unchecked',
    handle(call) {
      const id = call.url.searchParams.get('request');
      return id === null ? takeForm(call) : takeRequestForm(call, id);
    },
  }),
);
