// What an embed may show. It goes by the link alone, and never asks who is there.
import type { Client } from '@/lib/callers/client';
import type { Paste } from '@/lib/infra/db/database';
import type { Infrastructure } from '@/lib/infra/infrastructure';
import { streamingDecoder } from '@/lib/shared/charsets/decode-text';
import { PastewellError } from '@/lib/shared/errors';
import type { EmbedOptions, Excerpt } from '@/lib/shared/pages/embed';
import { MAX_VIEWED_BYTES } from '@/lib/shared/pages/paste-view';
import { formatSize } from '@/lib/shared/units/size';
import { openLink } from '../access';
import { allowsOn } from '../audience';
import { fileNamed, type Readable } from '../body/manifest';
import { isStreamed, streamBody } from '../body/read';
import { openingOf } from '../preview';
import type { PasteServices } from '../services';
import { excerptOf } from './excerpt';

/** The same for every guard, so it tells nothing of the paste. */
function refuse(): never {
  throw new PastewellError(
    'forbidden',
    'This paste cannot be embedded, because it is protected or needs an account.',
  );
}

export async function openEmbed(services: PasteServices, id: string): Promise<Paste> {
  const paste = await openLink(services, id, 'page', refuse);
  return allowsOn(services.config, paste).previewable ? paste : refuse();
}

interface Embedded {
  /** The paste, or one of its files. */
  shown: Readable;
  /** Null for anything but text. */
  excerpt: Excerpt | null;
}

/** For a row that `openEmbed` has granted. */
export async function readEmbed(
  services: PasteServices & Pick<Infrastructure, 'budgets'>,
  client: Client,
  paste: Paste,
  { file, lines = null }: EmbedOptions,
): Promise<Embedded> {
  const shown = file === undefined ? openingOf(paste) : fileNamed(paste, file);
  const { charset, size } = shown;
  if (charset === null) return { shown, excerpt: null };

  const range = size > MAX_VIEWED_BYTES ? { start: 0, end: MAX_VIEWED_BYTES - 1 } : undefined;
  const read = async function* () {
    const decoder = streamingDecoder(charset);
    for await (const bytes of await streamBody(services, shown, { range }))
      yield decoder.write(bytes as Buffer);
    yield decoder.end() ?? '';
  };
  // Finding a line far into a long text costs more than any page does.
  const release = lines && isStreamed(shown) ? services.budgets.renders.take(client.address) : null;
  try {
    return { shown, excerpt: await excerptOf(read, lines, range && formatSize(MAX_VIEWED_BYTES)) };
  } finally {
    release?.();
  }
}
