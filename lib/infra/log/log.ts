import pino, { type Logger } from 'pino';
import pretty from 'pino-pretty';
import type { Config } from '../config/config';
import { describeError } from './log-safety';

export type { Logger };

function destination(): pino.DestinationStream {
  if (process.stdout.isTTY) {
    return pretty({ ignore: 'pid,hostname', singleLine: true, sync: true });
  }
  // A log that cannot be written, on a full disk or a closed pipe, must not stop the site.
  return pino.destination({ sync: false, maxLength: 1 << 20 }).on('error', () => {});
}

export function createLogger(level: Config['logLevel'], output = destination()): Logger {
  return pino(
    {
      level,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { error: describeError },
    },
    output,
  );
}
