import pino from 'pino';
import { SECOND } from '@/lib/shared/units/duration';
import { errorCode } from '../system-error';

const MAX_BUFFERED_BYTES = 1 << 20;
const LAST_LINES_WITHIN_MS = 2 * SECOND;

type Done = (error?: Error) => void;

/**
 * A log that cannot be written, on a full disk or a closed pipe, must not stop the site, so lines
 * past the buffer's limit are dropped. `flush`, called straight after a line, says what became of it.
 * Pino's own would report success at once.
 */
export function bufferedOutput(fd: number) {
  let giveUpAt = Infinity;
  const stream = pino.destination({
    dest: fd,
    sync: false,
    maxLength: MAX_BUFFERED_BYTES,
    retryEAGAIN: () => performance.now() < giveUpAt,
  });
  const waiting: { upToByte: number; done: Done }[] = [];
  let [bytesTaken, bytesWritten] = [0, 0];
  let brokenPipe: Error | undefined;
  let dropped = false;

  // Bytes are counted, since a busy server's buffer may never be empty.
  stream.on('write', (bytes: number) => {
    bytesWritten += bytes;
    while (waiting[0] && waiting[0].upToByte <= bytesWritten) waiting.shift()?.done();
  });
  stream.on('error', (error: Error) => {
    if (errorCode(error) === 'EPIPE') brokenPipe = error;
    for (const { done } of waiting.splice(0)) done(error);
  });
  stream.on('drop', () => {
    dropped = true;
    // After an error, only a write that fits makes the stream try again.
    stream.write('');
  });

  // Pino calls this at exit, and would wait for ever for a reader that has stalled.
  const flushSync = stream.flushSync.bind(stream);
  stream.flushSync = () => {
    giveUpAt = performance.now() + LAST_LINES_WITHIN_MS;
    try {
      flushSync();
    } catch {
      // The last lines are lost, and there is nowhere to say so.
    }
  };

  return {
    write(line: string): void {
      dropped = false;
      stream.write(line);
      if (!dropped) bytesTaken += Buffer.byteLength(line);
    },
    flush(done: Done): void {
      if (brokenPipe) done(brokenPipe);
      else if (dropped) done(new Error('Standard output is not taking the log’s lines.'));
      else waiting.push({ upToByte: bytesTaken, done });
    },
  };
}
