import { answerWith } from '../../browser/answer';
import { renderMarkdown } from './render-markdown';

answerWith(renderMarkdown);
