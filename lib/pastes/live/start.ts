import { pasteRef } from '@/lib/infra/log/log-safety';
import type { StartedStream } from '@/lib/shared/api/api-types';
import { invalidField, PastewellError } from '@/lib/shared/errors';
import { findLanguage, languageOfFileName, PLAIN_TEXT } from '@/lib/shared/languages/languages';
import { STREAM_IDLE_MS } from '@/lib/shared/limits';
import type { PasteOptions } from '@/lib/shared/paste/paste-options';
import { admit, type Maker } from '../admit';
import { newBodyKey } from '../body/key';
import type { Stream } from '../body/stream';
import { storeOnce } from '../create-paste';
import { scheduledEnding } from '../lifecycle';
import { streamUrl } from '../metadata';
import type { PasteServices } from '../services';
import { insertWithNewId } from '../store-paste';
import { defaultTerms, sizeLimit } from '../terms';

const NOT_FOR_STREAMS = {
  maxViews: 'a live paste cannot have a view limit. Use a password or a short expiry instead.',
  burn: 'a live paste cannot be a burn paste. Use a password or a short expiry instead.',
  encrypted: 'a live paste cannot be encrypted. Use a password instead.',
  redact: 'the server cannot mask a live paste. Mask the bytes first, as pastewell --redact does.',
  revises: 'a new version cannot be live. Leave this out.',
} as const;

function refuseOptions(options: PasteOptions): void {
  for (const [name, why] of Object.entries(NOT_FOR_STREAMS)) {
    if (options[name as keyof typeof NOT_FOR_STREAMS]) throw invalidField(name, why);
  }
  if (options.visibility === 'public')
    throw invalidField(
      'visibility',
      'a live paste cannot be public. Make it unlisted, private or for members.',
    );
}

/** Null leaves it to be detected when the paste is sealed. */
function namedSyntax({ syntax, title, fileName }: PasteOptions): string | null {
  if (syntax) return findLanguage(syntax) ?? PLAIN_TEXT;
  return languageOfFileName(title ?? '') ?? languageOfFileName(fileName ?? '');
}

/** Makes an empty paste that takes appended bytes. Its life counts from here. */
export async function startStream(
  services: PasteServices,
  request: Maker & { idempotencyKey: string | null },
): Promise<StartedStream> {
  const { config, log } = services;
  refuseOptions(request.options);
  const usual = defaultTerms(config, request.caller).visibility;
  const { visibility = usual === 'public' ? 'unlisted' : usual } = request.options;
  const options = { ...request.options, visibility };

  const content = {
    syntax: namedSyntax(options),
    charset: options.charset ?? 'utf-8',
    sha256: null,
    imageType: null,
    keyCheck: null,
  };
  const offer = { size: 0, inspect: async () => content };
  const admitted = await admit(services, { ...request, options }, offer);
  if (admitted.fields.held) {
    throw new PastewellError(
      'forbidden',
      'Your pastes are checked before anyone can read them just now, so they cannot be live. Send the whole text as an ordinary paste.',
    );
  }

  const created = await storeOnce(services, { ...request, options }, null, async (keyed) => {
    const paste = await insertWithNewId(services, { ...admitted, ...keyed }, async (id) => {
      const [now, prefix] = [services.now(), newBodyKey(id, admitted.lifeMs)];
      const guessesCharset = options.charset === undefined;
      const stream: Stream = { prefix, chunks: [], scanCovers: 0, guessesCharset };
      return {
        ...{ bodyKey: prefix, size: 0, uploaded: false, bodyCrc32: 0 },
        ...scheduledEnding(now, admitted.lifeMs, config.eraseGraceMs),
        stream: JSON.stringify(stream),
        sealAt: new Date(now + STREAM_IDLE_MS),
        createdAt: new Date(now),
      };
    });
    log.info({ paste: pasteRef(paste.id) }, 'Live paste started');
    return paste;
  });
  return {
    ...created,
    warnings: [],
    streamUrl: streamUrl(config, created.id),
    maxBytes: sizeLimit(config, request.caller),
  };
}
