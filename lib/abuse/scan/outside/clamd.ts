import net from 'node:net';
import { HOUR, SECOND } from '@/lib/shared/units/duration';
import { KIB, MIB } from '@/lib/shared/units/size';
import {
  type CommonOptions,
  Failure,
  type OutsideScanner,
  outsideScanner,
} from './outside-scanner';

/** One PDF or archive can take it a minute, and it gives up by itself after 120 seconds. */
const TIME_LIMIT_MS = 130 * SECOND;
export const CLAMD_MAX_BYTES = 24 * MIB;
const LENGTH_NEEDED = `StreamMaxLength in clamd.conf is at least ${CLAMD_MAX_BYTES / MIB}M`;
const CHUNK_BYTES = 256 * KIB;
const MAX_REPLY_CHARS = 1024;
/** By their names, these signatures guess, or find what is unwanted but is not malware. */
const GUESSES = /^(?:Heuristics|PUA|YARA)\.|phish|spam|scam|junk|jurlbl/i;

export interface ClamdOptions extends CommonOptions {
  address: { path: string } | { host: string; port: number };
  /** How much of a file is sent. It must be within clamd's `StreamMaxLength`. */
  maxBytes?: number;
}

function writeStream(socket: net.Socket, bytes: Uint8Array): void {
  const writeChunk = (chunk: Uint8Array) => {
    const length = Buffer.alloc(4);
    length.writeUInt32BE(chunk.length);
    socket.write(length);
    if (chunk.length > 0) socket.write(chunk);
  };
  socket.write('zINSTREAM\0');
  for (let at = 0; at < bytes.length; at += CHUNK_BYTES) {
    writeChunk(bytes.subarray(at, at + CHUNK_BYTES));
  }
  writeChunk(new Uint8Array(0));
}

/** The reply is read while writing, since clamd refuses a long stream part way and hangs up. */
async function exchange(address: ClamdOptions['address'], bytes: Uint8Array, signal: AbortSignal) {
  const socket = net.connect({ ...address, signal });
  try {
    return await new Promise<string>((resolve, reject) => {
      const hungUp = () =>
        reject(new Failure(`It hung up with no reply. Check that ${LENGTH_NEEDED}.`));
      let reply = '';
      socket.setEncoding('latin1').on('data', (data: string) => {
        reply += data;
        if (reply.includes('\0')) resolve(reply.slice(0, reply.indexOf('\0')));
        else if (reply.length > MAX_REPLY_CHARS) resolve('');
      });
      socket.on('connect', () => writeStream(socket, bytes)).on('close', hungUp);
      socket.on('error', (error: NodeJS.ErrnoException) => {
        if (error.code === 'EPIPE' || error.code === 'ECONNRESET') hungUp();
        else reject(error);
      });
    });
  } finally {
    socket.destroy();
  }
}

/** The one scanner that is sent the bytes, so it must be the operator's own. */
export function clamd(options: ClamdOptions): OutsideScanner {
  const { address, maxBytes = CLAMD_MAX_BYTES, timeLimitMs = TIME_LIMIT_MS } = options;
  return outsideScanner('clamd', { timeLimitMs }, async ({ bytes }, report, signal) => {
    const reply = await exchange(address, bytes.subarray(0, maxBytes), signal);
    if (reply === 'stream: OK') return;
    const signature = /^stream: ([!-~]{1,200}) FOUND$/.exec(reply)?.[1];
    if (signature) return report(signature, GUESSES.test(signature) ? 'suspicious' : 'confirmed');
    if (reply.includes('size limit exceeded')) {
      throw new Failure(
        `It refused a file as too long. Make sure that ${LENGTH_NEEDED}.`,
        'unavailable',
        HOUR,
      );
    }
    throw new Failure('It reported an error. See its log.');
  });
}
