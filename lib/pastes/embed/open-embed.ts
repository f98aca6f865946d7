// What an embed may show. It goes by the link alone, and never asks who is there.
import type { Client } from '@/lib/callers/client';
import { countReads } from '@/lib/callers/limits';
import type { CallerServices } from '@/lib/callers/services';
import type { Paste } from '@/lib/infra/db/database';
import type { Infrastructure } from '@/lib/infra/infrastructure';
import { streamingDecoder } from '@/lib/shared/charsets/decode-text';
import { PastewellError } from '@/lib/shared/errors';
import type { EmbedOptions, Excerpt } from '@/lib/shared/pages/embed';
import { MAX_VIEWED_BYTES } from '@/lib/shared/pages/paste-view';
import { formatSize, MIB } from '@/lib/shared/units/size';
import { openLink } from '../access';
import { allowsOn } from '../audience';
import { fileNamed, type Readable } from '../body/manifest';
import { streamBody } from '../body/read';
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

/** Only this one is kept. There is no end to the others, which would crowd out other pastes. */
export const isUsualEmbed = ({ sealAt }: Paste, { lines, file, extension }: EmbedOptions) =>
  !sealAt && !lines && !file && !extension;

interface Embedded {
  /** The paste, or one of its files. */
  shown: Readable;
  /** Null for anything but text. */
  excerpt: Excerpt | null;
}

/** For a row that `openEmbed` has granted. */
export async function readEmbed(
  services: PasteServices & CallerServices & Pick<Infrastructure, 'budgets'>,
  client: Client,
  paste: Paste,
  options: EmbedOptions,
): Promise<Embedded> {
  const { file, lines = null } = options;
  const shown = file === undefined ? openingOf(paste) : fileNamed(paste, file);
  const { charset, size } = shown;
  if (charset === null) return { shown, excerpt: null };

  const range = size > MAX_VIEWED_BYTES ? { start: 0, end: MAX_VIEWED_BYTES - 1 } : undefined;
  let bytesRead = 0;
  async function* read(from: string) {
    const decoder = streamingDecoder(from);
    for await (const bytes of await streamBody(services, shown, { range })) {
      bytesRead += bytes.length;
      yield decoder.write(bytes as Buffer);
    }
    yield decoder.end() ?? '';
  }
  const find = () => excerptOf(() => read(charset), lines, range && formatSize(MAX_VIEWED_BYTES));
  if (isUsualEmbed(paste, options)) return { shown, excerpt: await find() };
  try {
    return { shown, excerpt: await services.budgets.embeds.inTurn(client.address, find) };
  } finally {
    // Finding a line far into a long text costs more than any page does.
    countReads(services, client, Math.floor(bytesRead / MIB));
  }
}
