import { answerWith } from '../workers/answer';
import { renderMarkdown } from './render-markdown';

answerWith(renderMarkdown);
