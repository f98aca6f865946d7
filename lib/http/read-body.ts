import { countReads } from '@/lib/callers/limits';
import type { Budget, Release } from '@/lib/infra/limits/budget';
import { tooLarge } from '@/lib/pastes/terms';
import { RESERVATION_MS } from '@/lib/shared/limits';
import { SECOND } from '@/lib/shared/units/duration';
import { invalidField, PastewellError } from '@/lib/shared/errors';
import { KIB, MIB } from '@/lib/shared/units/size';
import { type Coding, codingOf, decoded, DECODER_BYTES, longestEncoding } from './content-coding';
import type { Context } from './context';

interface Reader {
  read(): Promise<{ value?: Uint8Array }>;
  cancel(): Promise<unknown>;
}

/** Stands for the socket and request that an upload holds, however little it has sent. */
const UPLOAD_OVERHEAD_BYTES = 32 * KIB;
/** What a body that is passed on as it arrives may have waiting at each stage. */
const STREAMED_UPLOAD_BYTES = 512 * KIB;
/** A whole upload may take this many times the longest silence, which bounds a trickle. */
const UPLOAD_DEADLINE_FACTOR = 10;

/** Some clients read the reply only after sending everything. This much is heard out. */
export const LINGER_MS = 5 * SECOND;
const LINGER_BYTES = 64 * MIB;

function cutShort(): PastewellError {
  return new PastewellError(
    'invalid_request',
    'The upload was interrupted, so nothing was saved. Send it again.',
  );
}

/** Memory is charged as it is used, so that declaring a large body and stalling costs little. */
class Upload {
  private buffer = new Uint8Array(0);
  private readonly charges: Release[] = [];
  length = 0;

  constructor(
    private readonly budget: Budget,
    private readonly address: string,
    private readonly longest: number,
    coding: Coding | null,
  ) {
    this.charge(UPLOAD_OVERHEAD_BYTES + (coding ? DECODER_BYTES : 0));
  }

  get bytes(): Uint8Array<ArrayBuffer> {
    return this.buffer.subarray(0, this.length);
  }

  /** Copied into one buffer, since a million one-byte chunks would weigh far more than they say. */
  append(chunk: Uint8Array): void {
    const needed = this.length + chunk.length;
    if (needed > this.buffer.length) {
      const capacity = Math.max(needed, Math.min(this.longest, 2 * needed));
      this.charge(capacity - this.buffer.length);
      const grown = new Uint8Array(capacity);
      grown.set(this.bytes);
      this.buffer = grown;
    }
    this.buffer.set(chunk, this.length);
    this.length = needed;
  }

  release(): void {
    for (const release of this.charges) release();
    this.buffer = new Uint8Array(0);
  }

  private charge(bytes: number): void {
    this.charges.push(this.budget.take(this.address, bytes));
  }
}

function nextChunk(
  reader: Reader,
  waitMs: number,
  signal?: AbortSignal,
): Promise<Uint8Array | undefined> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const timer = setTimeout(() => {
      reject(
        new PastewellError(
          'upload_timeout',
          'The upload was too slow, so nothing was saved. Send it again.',
        ),
      );
    }, waitMs);
    const stop = () => (settle(), reject(signal?.reason));
    const settle = () => (clearTimeout(timer), signal?.removeEventListener('abort', stop));
    signal?.addEventListener('abort', stop);
    reader.read().then(
      ({ value }) => (settle(), resolve(value)),
      () => (settle(), reject(cutShort())),
    );
  });
}

/** Hanging up on a client that is still sending resets the connection, and it loses the reply. */
async function linger(reader: Reader): Promise<void> {
  const until = performance.now() + LINGER_MS;
  try {
    for (let heard = 0; heard < LINGER_BYTES && performance.now() < until;) {
      const chunk = await nextChunk(reader, until - performance.now());
      if (!chunk) return;
      heard += chunk.length;
    }
  } catch {
    // Silent or gone: either way there is no more to wait for.
  }
  await reader.cancel().catch(() => {});
}

function readerOf({ incoming, request }: Context): Reader | undefined {
  if (!incoming) return request.body?.getReader();
  const chunks: AsyncIterator<Uint8Array> = incoming[Symbol.asyncIterator]();
  return { read: () => chunks.next(), cancel: async () => chunks.return?.() };
}

/** The chunks of a body as it was sent, within `deadlineMs`. */
async function* arriving(context: Context, deadlineMs: number, signal?: AbortSignal) {
  const { services } = context;
  const reader = readerOf(context);
  if (!reader) return;
  const deadline = performance.now() + deadlineMs;
  let ended = false;
  try {
    for (;;) {
      const chunk = await nextChunk(
        reader,
        Math.min(services.config.uploadTimeoutMs, deadline - performance.now()),
        signal,
      );
      ended = !chunk;
      if (!chunk) return;
      yield chunk;
    }
  } finally {
    if (!ended) void linger(reader);
  }
}

async function* upTo(limit: number, chunks: AsyncIterable<Uint8Array>, longest = limit) {
  let length = 0;
  for await (const chunk of chunks) {
    if ((length += chunk.length) > longest) throw tooLarge(limit);
    yield chunk;
  }
}

/** The chunks of a body, decoded if it was compressed, up to `limit` bytes. */
function receive(context: Context, limit: number, deadlineMs: number, signal?: AbortSignal) {
  const [coding, sent] = [codingOf(context.request), arriving(context, deadlineMs, signal)];
  return upTo(limit, coding ? decoded(coding, upTo(limit, sent, longestEncoding(limit))) : sent);
}

/** Null where the headers do not tell, as for a compressed body. */
function declaredLength({ request }: Context, limit: number): number | null {
  const [header, coding] = [request.headers.get('content-length'), codingOf(request)];
  if (header === null) return null;
  if (Number(header) > (coding ? longestEncoding(limit) : limit)) throw tooLarge(limit);
  return coding ? null : Number(header);
}

async function* receiveStream(context: Context, limit: number, signal?: AbortSignal) {
  const { services, client } = context;
  const bytes = STREAMED_UPLOAD_BYTES + (codingOf(context.request) ? DECODER_BYTES : 0);
  const release = services.budgets.uploadBytes.take(client.address, bytes);
  try {
    yield* receive(context, limit, RESERVATION_MS, signal);
  } finally {
    release();
  }
}

/** A long body of up to `limit` bytes, passed on as it arrives and never held. */
export function streamedBody(context: Context, limit: number): AsyncIterable<Uint8Array> {
  declaredLength(context, limit);
  return receiveStream(context, limit);
}

/** A body that must be exactly `size` bytes, passed on as it arrives and never held. */
export async function* exactBody(
  context: Context,
  size: number,
  signal: AbortSignal,
): AsyncIterable<Uint8Array> {
  const wrongSize = () =>
    invalidField(
      'size',
      `expected exactly the ${size} bytes that were reserved. PUT the file again.`,
    );
  if ((declaredLength(context, Infinity) ?? size) !== size) throw wrongSize();
  let length = 0;
  // The size is judged here. That limit stops only compressed data that goes on and yields nothing.
  for await (const chunk of receiveStream(context, size + MIB, signal)) {
    if ((length += chunk.length) > size) throw wrongSize();
    yield chunk;
  }
  if (length < size) throw wrongSize();
}

/** Reads a request's exact bytes, up to `limit`. They count as memory in use until `consume` ends. */
export async function withBody<T>(
  context: Context,
  limit: number,
  consume: (bytes: Uint8Array<ArrayBuffer>) => Promise<T>,
  budget = context.services.budgets.uploadBytes,
): Promise<T> {
  const { incoming, client, services } = context;
  const [declared, coding] = [declaredLength(context, limit), codingOf(context.request)];
  const upload = new Upload(budget, client.address, declared ?? limit, coding);
  try {
    const deadlineMs = UPLOAD_DEADLINE_FACTOR * services.config.uploadTimeoutMs;
    // A small body has usually arrived whole, and then needs no timers.
    if (declared && declared === incoming?.readableLength && !incoming.destroyed)
      upload.append(incoming.read() as Buffer);
    else for await (const chunk of receive(context, limit, deadlineMs)) upload.append(chunk);
    if (declared !== null && upload.length !== declared) throw cutShort();
    return await consume(upload.bytes);
  } finally {
    // A few KiB can decode to megabytes, which cost the sender nothing and the server a lot.
    if (coding) countReads(services, client, Math.floor(upload.length / MIB));
    upload.release();
  }
}
