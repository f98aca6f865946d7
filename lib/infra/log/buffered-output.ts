import pino from 'pino';
import { errorCode } from '../system-error';

const MAX_BUFFERED_BYTES = 1 << 20;

type Done = (error?: Error) => void;

/**
 * A log that cannot be written, on a full disk or a closed pipe, must not stop the site, so lines
 * past the buffer's limit are dropped. `flush`, called straight after a line, says what became of it.
 * Pino's own would report success at once.
 */
export function bufferedOutput(fd: number) {
  const stream = pino.destination({ dest: fd, sync: false, maxLength: MAX_BUFFERED_BYTES });
  const waiting: Done[] = [];
  let brokenPipe: Error | undefined;
  let dropped = false;

  function settle(error?: Error): void {
    if (waiting.length > 0) for (const done of waiting.splice(0)) done(error);
  }

  stream.on('drain', settle);
  stream.on('error', (error: Error) => {
    if (errorCode(error) === 'EPIPE') brokenPipe = error;
    settle(error);
  });
  stream.on('drop', () => {
    dropped = true;
    // After an error, only a write that fits makes the stream try again.
    stream.write('');
  });

  return {
    write(line: string): void {
      dropped = false;
      stream.write(line);
    },
    flush(done: Done): void {
      if (brokenPipe) done(brokenPipe);
      else if (dropped) done(new Error('Standard output is not taking the log’s lines.'));
      else waiting.push(done);
    },
  };
}
