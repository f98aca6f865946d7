import { through, toWebStream } from '@/lib/infra/async/byte-streams';
import { openPaste } from '@/lib/pastes/access';
import { streamBody } from '@/lib/pastes/body/read';
import { pasteLinks } from '@/lib/pastes/metadata';
import type { CreatedPaste } from '@/lib/shared/api/api-types';
import { type ErrorCode, invalidField, PastewellError } from '@/lib/shared/errors';
import type { Protocol } from '../protocol';
import { json, UNCACHED } from '../responses';
import { type Call, group, route } from '../route';
import { holdBody } from '../reply-memory';
import { meter } from '../send-bytes';
import { decodeChunks } from './decode-chunks';
import { receiptHeaders, receivePaste, type Submission } from './submission';
import { type Field, textOf } from './form-fields';

/** Where haste-server's status differs from the API's. */
const STATUS: Partial<Record<ErrorCode, number>> = { too_large: 400, gone: 404 };

const refuse: Protocol['refuse'] = ({ code, detail, status }, headers) =>
  json({ message: detail }, STATUS[code] ?? status, headers);

function fromForm(fields: Field[]): Submission {
  const paste = fields.find(({ name }) => name === 'data');
  if (!paste) throw invalidField('data', 'the form has no such field. Send the paste in it.');
  const others = fields.filter((field) => field !== paste);
  return { sent: paste.bytes, options: others.map((field) => [field.name, textOf(field)]) };
}

function hastebinReceipt(created: CreatedPaste): Response {
  const { id: key, warnings, redacted } = created;
  return json(
    { key, ...(warnings.length > 0 && { warnings }), redacted },
    200,
    receiptHeaders(created),
  );
}

/** Written as it is read, since a paste may be a file of 100 MiB. */
async function* documentOf(key: string, texts: AsyncIterable<string>) {
  yield Buffer.from('{"data":"');
  for await (const text of texts) yield Buffer.from(JSON.stringify(text).slice(1, -1));
  yield Buffer.from(`","key":"${key}"}\n`);
}

async function sendDocument(context: Call<'key'>): Promise<Response> {
  const { services, request, params } = context;
  const [key = ''] = params.key.split('.');
  const paste = await openPaste(services, key, { want: 'raw' });
  const { charset } = paste;
  if (charset === null) {
    const { rawUrl } = pasteLinks(services.config, key);
    throw new PastewellError('not_text', `This paste is not text. Its bytes are at ${rawUrl}`);
  }

  holdBody(context, paste, { streamed: true });
  meter(context, paste, paste.size);
  const source = request.method === 'HEAD' ? null : await streamBody(services, paste);
  const body = source && through(source, (bytes) => documentOf(key, decodeChunks(bytes, charset)));
  return new Response(body && toWebStream(body), {
    headers: { ...UNCACHED, 'Content-Type': 'application/json' },
  });
}

export const hastebinRoutes = group(
  { label: 'other', protocol: { refuse } },
  route({
    method: 'POST',
    path: '/documents',
    label: 'create',
    caller: 'creator, without cookies',
    handle: async (call) => hastebinReceipt(await receivePaste(call, { fromForm })),
  }),
  route({
    method: 'GET',
    path: '/documents/:key',
    label: 'raw',
    caller: 'unchecked',
    compressed: true,
    handle: sendDocument,
  }),
);
