import { format } from 'node:util';
import type { Logger } from '@/lib/infra/log/log';
import { describeError, maskIds } from '@/lib/infra/log/log-safety';

/** Next reports through the console, in free text that can quote a paste's address. */
export function sendConsoleToLog(log: Logger): void {
  const through =
    (level: 'debug' | 'warn' | 'error') =>
    (...parts: unknown[]) => {
      const error = parts.find((part) => part instanceof Error);
      const words = parts.map((part) =>
        part instanceof Error ? describeError(part).message : part,
      );
      log[level](error ? { error } : {}, maskIds(format(...words)).slice(0, 1000));
    };
  console.log = console.info = through('debug');
  console.warn = through('warn');
  console.error = through('error');
}
