import { answerWith } from '../workers/answer';
import { tokenize } from './tokenize';

answerWith(tokenize);
