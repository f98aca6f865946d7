import { answerWith } from '../../browser/answer';
import { readNotebook } from './read-notebook';

answerWith(readNotebook);
