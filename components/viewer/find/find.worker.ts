import { indexRows } from '../text/rows';
import { answerWith } from '../../browser/answer';
import { type Query, search } from './search';

export interface FindQuestion {
  query: Query;
  /** Left out when it is the text of the question before. */
  text?: string;
}

let rows = indexRows('');

answerWith(({ query, text }: FindQuestion) => {
  if (text !== undefined) rows = indexRows(text);
  return search(rows, query);
});
