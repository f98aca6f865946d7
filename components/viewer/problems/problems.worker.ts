import { answerAboutRows } from '../workers/answer-about-rows';
import { findProblems } from './find-problems';

answerAboutRows(findProblems);
