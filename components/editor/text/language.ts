import type { EditorState } from '@codemirror/state';
import {
  DETECTION_SAMPLE_CHARACTERS,
  detectLanguage,
} from '@/lib/shared/languages/detect-language';
import { languageOfFileName } from '@/lib/shared/languages/languages';

/** As the server would work it out: from the title if that is a file name, else from the text. */
export function automaticLanguage({ doc }: EditorState, title: string): string {
  return (
    languageOfFileName(title) ?? detectLanguage(doc.sliceString(0, DETECTION_SAMPLE_CHARACTERS))
  );
}
