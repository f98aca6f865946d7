// `curl --data-binary`, `-F` and `-T`, as sprunge, ix.io and 0x0.st have taught people to type them.
import type { Caller } from '@/lib/callers/caller';
import { showRequest } from '@/lib/pastes/requests/receive';
import type { CreatedPaste } from '@/lib/shared/api/api-types';
import { invalidField } from '@/lib/shared/errors';
import { titleOfFile } from '@/lib/shared/paste/file-title';
import { isTerminalClient } from '../hosts';
import { plainText } from '../responses';
import { type Call, group, route } from '../route';
import {
  receiptHeaders,
  receivePaste,
  type Submission,
  type Submitting,
  throughLink,
} from './submission';
import { type Field, percentDecode, textOf } from './form-fields';
import { requestText, sentText, usageText } from './usage';

const PASTE_FIELDS = /^(?:file|f|f:\d+|sprunge|clbin|c|content|data|paste|text)$/;

const isPaste = ({ name, fileName }: Field) => fileName !== undefined || PASTE_FIELDS.test(name);

/** curl calls standard input `-`. */
function namedAfter(fileName = ''): Submission['defaults'] {
  return fileName === '' || fileName === '-' ? {} : { fileName: titleOfFile(fileName) };
}

/** The one escape that curl and browsers put in a name that could be a title. */
const nameOf = ({ fileName = '' }: Field) => fileName.replaceAll('%22', '"');

function fromForm(fields: Field[]): Submission {
  const pastes = fields.filter(isPaste);
  const options = fields
    .filter((field) => !isPaste(field))
    .map((field): [string, string] => [field.name, textOf(field)]);
  const [first, second] = pastes;
  if (!first) throw invalidField('file', 'the form has no paste. Send it as -F file=@NAME.');
  if (!second) {
    const name = nameOf(first).split(/[\\/]/).at(-1);
    return { sent: first.bytes, options, defaults: namedAfter(name) };
  }
  if (pastes.some((field) => nameOf(field) === ''))
    throw invalidField('file', 'each of several files needs a name. Send it as -F file=@NAME.');
  return { sent: pastes.map((field) => ({ name: nameOf(field), bytes: field.bytes })), options };
}

/** `name` is as it stands in the path. */
function receiveFile(call: Submitting, name = '') {
  const fileName = textOf({ name: 'path', bytes: percentDecode(Buffer.from(name)) });
  return receivePaste(call, { defaults: namedAfter(fileName) });
}

function curlReceipt(created: CreatedPaste): Response {
  return plainText(created.url, 200, receiptHeaders(created));
}

async function putFile(call: Submitting): Promise<Response> {
  return curlReceipt(await receiveFile(call, call.url.pathname.slice(1)));
}

async function answerRequest(call: Call<'id', Caller>, name?: string): Promise<Response> {
  const through = await throughLink(call);
  const sent = await (call.request.method === 'PUT'
    ? receiveFile(through, name)
    : receivePaste(through, { fromForm }));
  const text = sentText(call.services.config, through.link.user.username, sent);
  return plainText(text, 200, receiptHeaders(sent));
}

const CREATES = { label: 'create', caller: 'creator, without cookies' } as const;

export const curlRoutes = group(
  {
    label: 'other',
    protocol: { refuse: ({ detail, status }, headers) => plainText(detail, status, headers) },
    mounts: 'front',
  },

  route({
    method: 'GET',
    path: '/',
    when: ({ userAgent }) => isTerminalClient(userAgent),
    label: 'site',
    caller: 'unchecked',
    handle: ({ services }) => plainText(usageText(services.config)),
  }),
  route({
    ...CREATES,
    method: 'POST',
    path: '/',
    handle: async (call) => curlReceipt(await receivePaste(call, { fromForm })),
  }),
  route({ ...CREATES, method: 'PUT', path: '/', handle: putFile }),
  // `curl -T` puts the file's name here, which may well be that of another route.
  route({
    ...CREATES,
    method: 'PUT',
    path: '/:name',
    when: ({ path }) => !path.endsWith('/'),
    handle: putFile,
  }),

  route({
    method: 'GET',
    path: '/r/:id',
    when: ({ userAgent }) => isTerminalClient(userAgent),
    label: 'site',
    caller: 'unchecked',
    handle: async ({ services, params }) =>
      plainText(requestText(await showRequest(services, params.id))),
  }),
  route({
    ...CREATES,
    method: ['POST', 'PUT'],
    path: '/r/:id',
    handle: (call) => answerRequest(call),
  }),
  route({
    ...CREATES,
    method: 'PUT',
    path: '/r/:id/:name',
    handle: (call) => answerRequest(call, call.params.name),
  }),
);
