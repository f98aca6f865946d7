// Each file has its own history, so one Undo for all of them is put together here.
import { undo } from '@codemirror/commands';
import type { EditorState, Text } from '@codemirror/state';
import type { EditorView } from '@codemirror/view';
import type { FileSet } from '../files/use-file-set';
import { isText, namesOf } from '../files/written';
import { rewriteText } from '../text/contents';
import type { NamedText } from './check-for-leaks';

/** The texts that a redaction made. */
export type Applied = Text[];

/** Leaves the cursor on `firstLine` of the first text that changes. */
export function applyRedaction(
  view: EditorView,
  set: FileSet,
  redacted: Text | NamedText<Text>[],
  firstLine: number,
): Applied {
  if (!Array.isArray(redacted)) {
    view.dispatch(rewriteText(view.state, redacted, firstLine));
    return [view.state.doc];
  }
  const files = set.files ?? [];
  const names = namesOf(files);
  const applied: Applied = [];
  const changed = files.map((file, at) => {
    const { text } = redacted.find(({ name }) => name === names[at]) ?? {};
    const { body } = file;
    if (text === undefined || !isText(body)) return file;
    const { state } = body.update(rewriteText(body, text, applied.length === 0 ? firstLine : 1));
    applied.push(state.doc);
    return { ...file, body: state };
  });
  set.replace(changed, changed[names.indexOf(redacted[0]?.name ?? '')]);
  return applied;
}

/** False once any of its texts has been edited or removed. */
export function isAsApplied(view: EditorView, { files }: FileSet, applied: Applied): boolean {
  const bodies = files?.map(({ body }) => body) ?? [view.state];
  return applied.every((doc) => bodies.some((body) => isText(body) && body.doc === doc));
}

function undone(before: EditorState): EditorState {
  let after = before;
  undo({ state: before, dispatch: ({ state }) => (after = state) });
  return after;
}

export function undoRedaction(view: EditorView, set: FileSet, applied: Applied): void {
  if (!set.files) return void undo(view);
  const files = set.files.map((file) => {
    const { body } = file;
    return isText(body) && applied.includes(body.doc) ? { ...file, body: undone(body) } : file;
  });
  set.replace(
    files,
    files.find(({ id }) => id === set.current?.id),
  );
}
