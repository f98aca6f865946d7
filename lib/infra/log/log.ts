import { promisify } from 'node:util';
import pino, { type Logger } from 'pino';
import pretty from 'pino-pretty';
import type { Config } from '../config/config';
import { bufferedOutput } from './buffered-output';
import { describeError } from './log-safety';

export type { Logger };

function destination(): pino.DestinationStream {
  if (process.stdout.isTTY) {
    return pretty({ ignore: 'pid,hostname', singleLine: true, sync: true });
  }
  return bufferedOutput(process.stdout.fd);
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

/**
 * For a line that must not be lost. It is written at every LOG_LEVEL but `silent`, and this rejects
 * unless the operating system has taken it.
 */
export async function logDurably(log: Logger, fields: object, message: string): Promise<void> {
  if (log.level === 'silent') return;
  log.child({}, { level: 'info' }).info(fields, message);
  await promisify(log.flush.bind(log))();
}
