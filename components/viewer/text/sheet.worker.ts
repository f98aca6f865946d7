import { hasTerminalCodes } from '../views';
import { answerWith } from '../../browser/answer';
import { decodeText } from '../../browser/decode-text';
import { formatJson } from './format-json';
import { type LineView, makeSheet, type Sheet } from './sheet';

export type SheetQuestion =
  { bytes: Blob; charset: string } | { text: string; view: LineView | 'json' };

export type SourceSheet = Sheet & { terminalCodes: boolean };

answerWith(async (question: SheetQuestion): Promise<Sheet | SourceSheet> => {
  if ('text' in question) {
    const { text, view } = question;
    return view === 'json' ? makeSheet(formatJson(text), 'source') : makeSheet(text, view);
  }
  const text = decodeText(new Uint8Array(await question.bytes.arrayBuffer()), question.charset);
  return { ...makeSheet(text, 'source'), terminalCodes: hasTerminalCodes(text) };
});
