// What the protocols share: the one request to create, and its receipt.
import type { Caller } from '@/lib/callers/caller';
import { settleTerms } from '@/lib/pastes/admit';
import { createPaste } from '@/lib/pastes/create-paste';
import type { Sent } from '@/lib/pastes/inspect-sent';
import type { OwnedLink } from '@/lib/pastes/queries/requests';
import { findLink } from '@/lib/pastes/requests/links';
import { refuseIfEnded } from '@/lib/pastes/requests/receive';
import { tooLarge } from '@/lib/pastes/terms';
import type { CreatedPaste } from '@/lib/shared/api/api-types';
import { invalidField, isPastewellError } from '@/lib/shared/errors';
import { encodeName } from '@/lib/shared/files/names';
import { MAX_FILES } from '@/lib/shared/limits';
import { parsePasteOptions } from '@/lib/shared/paste/paste-options';
import { describeCounts } from '@/lib/shared/redaction/levels';
import { KIB } from '@/lib/shared/units/size';
import { describeWarning } from '@/lib/shared/credentials/warnings';
import type { Context } from '../context';
import { withBody } from '../read-body';
import { deleteTokenOf, idempotencyKeyOf, passwordOf, queryOf } from '../request-fields';
import type { HeaderMap } from '../responses';
import type { Call } from '../route';
import { type Field, isMultipart, readMultipart } from './form-fields';

/** Room for a form's boundaries and its other fields. */
export const FORM_OVERHEAD_BYTES = 16 * KIB;
/** And for the name and headers of each of its files. */
const FILES_OVERHEAD_BYTES = MAX_FILES * KIB;
/** Proxies refuse a reply whose headers are over a few KiB. */
const MAX_WARNINGS_IN_A_HEADER = 20;
const MAX_HEADER_CHARACTERS = 2000;

/** A paste as a protocol has read it, with options by the API's names. */
export interface Submission {
  sent: Sent;
  /** Where the body has a place for it, and not only the header. */
  password?: string;
  options?: [string, string][];
  /** For options that neither the query nor the body gives. */
  defaults?: Record<string, string>;
}

/** A request to create, and perhaps the request link that it came by. */
export type Submitting = Call<never, Caller> & { link?: OwnedLink };

/** A retry is let through, since it may be of the very send that used the link up. */
export async function throughLink(call: Call<'id', Caller>) {
  const link = await findLink(call.services, call.params.id);
  if (idempotencyKeyOf(call.request) === null) refuseIfEnded(call.services, link);
  return { ...call, link };
}

/** The size limit, from the headers and the query alone. Whatever they rule out is refused here. */
export function limitOf({ services, request, url, caller, link }: Submitting): number {
  const options = parsePasteOptions(queryOf(url));
  return settleTerms(services, { caller, options, password: passwordOf(request), link }).maxBytes;
}

/** Every protocol creates through this, so each also takes the API's query and headers. */
export function createSubmitted(
  { services, request, url, client, link }: Context & Pick<Submitting, 'link'>,
  caller: Caller,
  { sent, password, options = [], defaults = {} }: Submission,
): Promise<CreatedPaste> {
  const given = [...queryOf(url), ...options].filter(
    ([name, value]) => value || !(name in defaults),
  );
  const { encrypted } = parsePasteOptions(given);
  const implied = Object.entries(defaults).filter(
    ([name]) => !given.some(([other]) => other === name) && !(encrypted && name === 'fileName'),
  );
  const inHeader = passwordOf(request);
  if (password && inHeader && password !== inHeader)
    throw invalidField('password', 'expected one value, not two.');
  return createPaste(services, {
    caller,
    client,
    sent,
    link,
    options: parsePasteOptions([...given, ...implied]),
    password: password ?? inHeader,
    deleteToken: deleteTokenOf(request),
    idempotencyKey: idempotencyKeyOf(request),
  });
}

/** The limit to name is the paste's, not that of the form around it. */
export function namingLimit(limit: number) {
  return (error: unknown): never => {
    const isOfForm = isPastewellError(error) && error.code === 'too_large';
    throw isOfForm && (error.facts.limit ?? 0) > limit ? tooLarge(limit) : error;
  };
}

interface Reading {
  /** Given only by a protocol that takes multipart forms. Any other body is the paste. */
  fromForm?: (fields: Field[]) => Submission;
  defaults?: Submission['defaults'];
}

/** For a protocol that knows its caller from the headers, and so can refuse before the body. */
export async function receivePaste(context: Submitting, { fromForm, defaults }: Reading = {}) {
  const { request, caller } = context;
  const limit = limitOf(context);

  if (!fromForm || !isMultipart(request)) {
    return withBody(context, limit, (sent) => createSubmitted(context, caller, { sent, defaults }));
  }
  return withBody(context, limit + FORM_OVERHEAD_BYTES + FILES_OVERHEAD_BYTES, async (body) =>
    createSubmitted(context, caller, fromForm(await readMultipart(request, body))),
  ).catch(namingLimit(limit));
}

/** What a protocol's own reply has no place for. */
export function receiptHeaders({ deleteToken, warnings, redacted }: CreatedPaste): HeaderMap {
  const described = warnings
    .slice(0, MAX_WARNINGS_IN_A_HEADER)
    .map(({ file, ...warning }) => describeWarning({ ...warning, file: file && encodeName(file) }));
  while (described.join(', ').length > MAX_HEADER_CHARACTERS) described.pop();
  const listed = described.join(', ');
  return {
    'X-Delete-Token': deleteToken,
    ...(listed && { 'X-Paste-Warnings': listed }),
    ...(redacted && { 'X-Paste-Redacted': describeCounts(redacted, MAX_WARNINGS_IN_A_HEADER) }),
  };
}
