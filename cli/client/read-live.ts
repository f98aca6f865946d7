// `pastewell get --follow`.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { streamingDecoder } from '@/lib/shared/charsets/decode-text';
import { allowedFor } from '@/lib/shared/paste/audience';
import { MINUTE, SECOND } from '@/lib/shared/units/duration';
import { Failure } from '../failure';
import { find, type Found, headersFor } from './open';
import { isTemporary, persist } from './persist';
import { fileFailure } from './private-files';
import { isRefusal } from './refusal';
import { printable, written } from './terminal';

const RECONNECT_MS = SECOND / 2;
/** For each of `--retries`, with the site out of reach. */
const PATIENCE_MS = 2.5 * MINUTE;
/** A colour code or a CRLF whose end is still to come. */
const UNFINISHED = /(?:\r|\x1b(?:\[[\d;:]{0,64})?)$/;

interface Sink {
  /** False once its reader has had enough. */
  write(bytes: Uint8Array): Promise<boolean>;
  end?(): unknown;
}

/** Text that cannot command a terminal. */
function toTerminal(charset: string): Sink {
  const decoder = streamingDecoder(charset);
  let [held, endsLine] = ['', true];
  const show = (text: string) => written(printable(text, { colours: true }));
  return {
    write(bytes) {
      const text = held + decoder.write(Buffer.from(bytes));
      held = UNFINISHED.exec(text)?.[0] ?? '';
      if (text !== '') endsLine = text.endsWith('\n');
      return show(text.slice(0, text.length - held.length));
    },
    end: () => show(`${held}${decoder.end() ?? ''}\x1b[0m${endsLine ? '' : '\n'}`),
  };
}

function toFile(file: string, { paste }: Found): Sink {
  const trying = <Result>(action: () => Result) => {
    try {
      return action();
    } catch (error) {
      throw fileFailure('write', file, error);
    }
  };
  const handle = trying(() => fs.openSync(file, 'w', allowedFor(paste).draftable ? 0o666 : 0o600));
  return {
    write: async (bytes) => (trying(() => fs.appendFileSync(handle, bytes)), true),
    end: () => fs.closeSync(handle),
  };
}

const ENOUGH = new Failure('The output was closed.');

/** Writes a live paste as it grows, until it is sealed. */
export async function readLive(given: Found, password: string | null, output?: string) {
  const { retries } = given.site;
  // With its password, the metadata has its encoding.
  const found = { ...(await find(given, password)), site: given.site.withoutRetries() };
  const toOutput = () =>
    process.stdout.isTTY ? toTerminal(found.paste.charset ?? 'utf-8') : { write: written };
  const sink: Sink = output === undefined ? toOutput() : toFile(output, found);
  const hash = createHash('sha256');
  let offset = 0;

  async function onBytes(bytes: Uint8Array): Promise<void> {
    offset += bytes.length;
    hash.update(bytes);
    if (!(await sink.write(bytes))) throw ENOUGH;
  }

  const givesUp = (since: number) => performance.now() - since >= retries * PATIENCE_MS;
  const call = { method: 'GET', headers: headersFor(found, password), onBytes };
  try {
    for (;;) {
      // Whatever ends the reply, the metadata tells whether the paste is whole, or gone.
      await found.site
        .send(`streams/${found.id}?offset=${offset}`, call)
        .catch((error: unknown) => {
          if (!isTemporary(error) || isRefusal(error, 429)) throw error;
          return sleep(RECONNECT_MS);
        });
      const { paste } = await persist(() => find(found, password), givesUp);
      if (paste.live || offset < (paste.size ?? 0)) continue;
      if (paste.sha256 === hash.digest('hex')) return;
      throw new Failure('The paste arrived damaged. Get it again.');
    }
  } catch (error) {
    if (error !== ENOUGH) throw error;
  } finally {
    await sink.end?.();
  }
}
