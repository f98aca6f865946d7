import type { PasteMetadata } from '@/lib/shared/api/api-types';
import { isPastewellError } from '@/lib/shared/errors';
import { MINUTE, SECOND } from '@/lib/shared/units/duration';
import { callApi, fetchMetadata, hasCode, passwordHeaders } from '../../browser/api';

const FIRST_WAIT_MS = SECOND / 5;
const LONGEST_WAIT_MS = 4 * SECOND;
/** A connection can die without a word, as when a laptop sleeps, and then looks like a silent log. */
const SILENCE_MS = MINUTE;

interface Reader {
  onBytes(bytes: Uint8Array<ArrayBuffer>): void;
  onConnection(isUp: boolean): void;
  signal: AbortSignal;
}

const pause = (ms: number) => new Promise((done) => setTimeout(done, ms));

/** A browser has only six connections to a site over HTTP/1.1, so a hidden tab holds none. */
async function untilShown(): Promise<void> {
  while (document.hidden)
    await new Promise((done) => addEventListener('visibilitychange', done, { once: true }));
}

/** Hands on every byte once, through any number of broken connections. Gives the sealed paste. */
export async function readStream(
  id: string,
  password: string | null,
  from: number,
  reader: Reader,
) {
  let [offset, failures] = [from, 0];

  async function readUntilCut(connection: AbortController): Promise<PasteMetadata> {
    const { signal } = connection;
    const drop = () => connection.abort();
    reader.signal.addEventListener('abort', drop, { signal });
    for (const event of ['visibilitychange', 'online', 'offline'])
      addEventListener(event, drop, { signal });
    let silence = setTimeout(drop, SILENCE_MS);
    const request = { headers: passwordHeaders(password), signal, cache: 'no-store' } as const;
    const body = (await callApi(`/streams/${id}?offset=${offset}`, request)).body?.getReader();
    failures = 0;
    reader.onConnection(true);
    for (let next; (next = await body?.read()) && !next.done;) {
      offset += next.value.length;
      reader.onBytes(next.value);
      clearTimeout(silence);
      silence = setTimeout(drop, SILENCE_MS);
    }
    // A proxy can make a broken reply look whole.
    return fetchMetadata(id, password);
  }

  for (;;) {
    await untilShown();
    reader.signal.throwIfAborted();
    const connection = new AbortController();
    try {
      const paste = await readUntilCut(connection);
      if (!paste.live && paste.size === offset) return paste;
    } catch (error) {
      if (isPastewellError(error) && !hasCode(error, 'unavailable', 'rate_limited')) throw error;
      // One break says nothing yet: the paste may have been deleted.
      if (++failures > 1) reader.onConnection(false);
    } finally {
      connection.abort();
    }
    await pause(Math.min(LONGEST_WAIT_MS, FIRST_WAIT_MS * 2 ** failures) * (1 - Math.random() / 2));
  }
}
