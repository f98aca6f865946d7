import { answerAboutRows } from '../workers/answer-about-rows';
import { findProblems } from './find-problems';

export interface ProblemsQuestion {
  mayBeCode: boolean;
}

answerAboutRows((rows, { mayBeCode }: ProblemsQuestion) => findProblems(rows, mayBeCode));
