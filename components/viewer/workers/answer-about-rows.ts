import { answerWith } from '../../browser/answer';
import { indexRows, type Rows } from '../text/rows';

export interface AboutRows<Question> {
  question: Question;
  /** Left out when it is the text of the question before. */
  text?: string;
}

/** The worker's side of `useAnswers`. */
export function answerAboutRows<Question>(work: (rows: Rows, question: Question) => object): void {
  let rows = indexRows('');
  answerWith(({ question, text }: AboutRows<Question>) => {
    if (text !== undefined) rows = indexRows(text);
    return work(rows, question);
  });
}
