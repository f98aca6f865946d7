// The direction of each line, and the marks that stand for invisible characters.
import { Compartment, type Extension, type Range, type Text } from '@codemirror/state';
import { Decoration, EditorView, highlightSpecialChars, WidgetType } from '@codemirror/view';
import { fenceEdges, hasOrdinaryMarks, hasRightToLeft } from '@/lib/shared/languages/direction';
import { countUpTo } from '../../viewer/text/numbers';

/** CodeMirror's own list, less the direction marks, which depend on their line. */
const OTHER_INVISIBLES = /[\0-\x08\n-\x1f\x7f-\x9f\xad\u200b\u2028\u2029\ufeff\ufff9-\ufffc]/g;

class DirectionMark extends WidgetType {
  constructor(private readonly character: string) {
    super();
  }

  override eq = (other: DirectionMark) => other.character === this.character;
  override ignoreEvent = () => false;

  toDOM() {
    const code = this.character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
    const title = `Direction mark U+${code}`;
    const mark = { className: 'cm-specialChar', textContent: '•', title, ariaLabel: title };
    return Object.assign(document.createElement('span'), mark);
  }
}

const OWN_DIRECTION = Decoration.line({ attributes: { dir: 'auto' } });

/** A fence is looked for only this far into a text, since each keystroke makes a new one. */
const FENCES_WITHIN = 1_000_000;
const fences = new WeakMap<Text, Uint32Array>();

function isFenced(doc: Text, offset: number): boolean {
  const edges = fences.get(doc) ?? fenceEdges(doc.sliceString(0, FENCES_WITHIN));
  fences.set(doc, edges);
  return countUpTo(edges, offset) % 2 === 1;
}

function decorate({ state, visibleRanges }: EditorView, hasProse: boolean) {
  const found: Range<Decoration>[] = [];
  for (const { from, to } of visibleRanges) {
    for (let at = from; at <= to;) {
      const line = state.doc.lineAt(at);
      const isProse = hasProse && !(hasRightToLeft(line.text) && isFenced(state.doc, line.from));
      if (isProse) found.push(OWN_DIRECTION.range(line.from));
      const marks = [...state.sliceDoc(at, Math.min(to, line.to)).matchAll(/\p{Bidi_Control}/gu)];
      if (marks.length > 0 && !(isProse && hasOrdinaryMarks(line.text))) {
        for (const { 0: character, index } of marks) {
          const mark = Decoration.replace({ widget: new DirectionMark(character) });
          found.push(mark.range(at + index, at + index + 1));
        }
      }
      at = line.to + 1;
    }
  }
  return Decoration.set(found, true);
}

const AS_CODE = EditorView.decorations.of((view) => decorate(view, false));
const AS_PROSE = [
  EditorView.perLineTextDirection.of(true),
  EditorView.decorations.of((view) => decorate(view, true)),
];

const reading = new Compartment();

export const direction: Extension = [
  highlightSpecialChars({ specialChars: OTHER_INVISIBLES }),
  reading.of(AS_CODE),
];

export function setProse(view: EditorView, isProse: boolean): void {
  const wanted = isProse ? AS_PROSE : AS_CODE;
  if (reading.get(view.state) !== wanted) view.dispatch({ effects: reading.reconfigure(wanted) });
}
