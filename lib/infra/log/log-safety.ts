import { sha256Hex } from '../crypto/digest';
import { errorCode } from '../system-error';

/** Names a paste in a log without giving away its link. */
export function pasteRef(id: string): string {
  return sha256Hex(id).slice(0, 12);
}

/** Messages from the file system and the database quote paths and values, which hold ids. */
export function maskIds(text: string): string {
  return text.replace(/(?<![A-Za-z0-9])[A-Za-z][A-Za-z0-9]{15}(?![A-Za-z0-9])/g, '[id]');
}

export interface ErrorDescription {
  type: string;
  code?: string;
  message: string;
  stack?: string[];
}

/** Only these members are kept: libraries attach queries and their parameters to errors. */
export function describeError(error: unknown): ErrorDescription {
  if (!(error instanceof Error)) return { type: typeof error, message: maskIds(String(error)) };
  // This one lists the arguments of the query, among them titles.
  if (error.name === 'PrismaClientValidationError')
    return { type: error.name, message: 'Invalid query.' };
  return {
    type: error.name,
    code: errorCode(error),
    message: maskIds(error.message).slice(0, 500),
    stack: error.stack?.match(/(?<=^ {4}at ).*/gm)?.slice(0, 8),
  };
}
