import { answerWith } from '../../browser/answer';
import { tokenize } from './tokenize';

answerWith(tokenize);
