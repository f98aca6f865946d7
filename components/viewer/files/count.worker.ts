import type { PasteFile } from '@/lib/shared/files/zip';
import { answerWith } from '../../browser/answer';
import { decodeText } from '../../browser/decode-text';
import { countMatches, type Query } from '../find/search';

export interface CountQuestion {
  query: Query;
  /** Left out when they are those of the question before. */
  files?: PasteFile[];
}

let texts: string[] = [];

answerWith(({ query, files }: CountQuestion): number[] => {
  if (files) texts = files.map(({ bytes, charset }) => (charset ? decodeText(bytes, charset) : ''));
  return texts.map((text) => countMatches(text, query));
});
