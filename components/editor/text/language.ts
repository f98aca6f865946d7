import type { EditorState } from '@codemirror/state';
import {
  DETECTION_SAMPLE_CHARACTERS,
  detectLanguage,
} from '@/lib/shared/languages/detect-language';
import { languageOfFileName } from '@/lib/shared/languages/languages';
import { originField } from './origin';

/** As the server would work it out: from the title or the opened file's name, else from the text. */
export function automaticLanguage(state: EditorState, title: string): string {
  return (
    languageOfFileName(title) ??
    languageOfFileName(state.field(originField)?.fileName ?? '') ??
    detectLanguage(state.doc.sliceString(0, DETECTION_SAMPLE_CHARACTERS))
  );
}
