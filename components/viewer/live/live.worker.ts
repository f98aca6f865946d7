// Keeps a live paste's text and its terminal, so that each piece is decoded and played only once.
import { type TerminalCodes, terminalCodesIn } from '@/lib/shared/languages/terminal-codes';
import { answerWith } from '../../browser/answer';
import { pieceDecoder } from '../../browser/decode-text';
import type { Sheets } from '../content';
import { readSource } from '../text/sheet';
import { Terminal } from '../text/terminal/terminal';

export interface Piece {
  bytes: Blob;
  /** The same for every piece. */
  charset: string;
  isLast: boolean;
}

let decode: ReturnType<typeof pieceDecoder> | undefined;
let text = '';
let codes: TerminalCodes = 'none';
let terminal: Terminal | undefined;

answerWith(async ({ bytes, charset, isLast }: Piece): Promise<Sheets> => {
  const added = (decode ??= pieceDecoder(charset))(await bytes.arrayBuffer(), isLast);
  text += added;
  if (codes !== 'sure') codes = terminalCodesIn(text);
  if (terminal) terminal.write(added);
  else if (codes !== 'none') terminal = new Terminal().write(text);
  return { source: readSource(text, codes), terminal: terminal?.sheet() };
});
