import type { EditorState } from '@codemirror/state';
import type { EditorSettings } from '@/lib/shared/pages/editor-settings';
import { visibilityChoice } from '@/lib/shared/paste/visibility-choices';
import { formatSize } from '@/lib/shared/units/size';
import { useBrowserFact } from '../browser/use-browser-fact';
import type { DraftStatus } from './drafts/use-draft-writer';
import type { EditedFile } from './files/written';
import { HelpLinks } from './help-links';
import { describeViewLimit, type Options } from './options';
import { sizeToSend } from './save/prepare-paste';
import { commandKey } from './save/save-key';
import { untouchedOrigin } from './text/contents';
import { originField } from './text/origin';

const DRAFT_WORDS: Record<DraftStatus, string> = {
  none: '',
  writing: '',
  kept: 'Draft kept',
  failed: 'This browser cannot keep a draft',
  withheld: 'No draft is kept',
};

const LINE_ENDINGS = { '\n': '', '\r\n': 'CRLF', '\r': 'CR' };
const NEARLY_FULL = 0.9;

const joined = (parts: (string | false | undefined)[]) => parts.filter(Boolean).join(' · ');

function audienceOf(settings: EditorSettings, options: Options): string {
  if (settings.request) return `Private: only ${settings.request.owner}`;
  const { name, label } = visibilityChoice(settings, options.visibility);
  const { password, burn, encrypted } = options;
  if (!password && !burn && !encrypted) return label;
  return joined([
    name,
    password && 'Password',
    burn && describeViewLimit(options),
    encrypted && 'Encrypted',
  ]);
}

/** Empty for UTF-8 with LF, which goes without saying. */
function formatOf(state: EditorState): string {
  const origin = state.field(originField);
  const charset = untouchedOrigin(state)?.charset ?? 'utf-8';
  return joined([
    charset !== 'utf-8' && charset.toUpperCase(),
    origin?.hasUtf8Mark && 'BOM',
    LINE_ENDINGS[origin?.lineEnding ?? '\n'],
  ]);
}

function SizeMeter({ size, limit }: { size: number; limit: number }) {
  const tone = size > limit ? 'danger' : size > limit * NEARLY_FULL ? 'warning' : 'usual';
  const colour = { danger: 'font-semibold text-danger', warning: 'text-warning', usual: '' }[tone];
  return (
    <span
      role="meter"
      aria-label="Size"
      aria-valuenow={Math.min(size, limit)}
      aria-valuemax={limit}
      aria-valuetext={`${size} of ${limit} bytes`}
      className={`tabular-nums ${colour}`}
    >
      {formatSize(size)}
      <span className="max-md:hidden"> of {formatSize(limit)}</span>
    </span>
  );
}

interface StatusLineProps {
  state: EditorState | undefined;
  files: EditedFile[] | null;
  options: Options;
  isEdit: boolean;
  attached: File | null;
  settings: EditorSettings;
  draft: DraftStatus;
}

export function StatusLine(props: StatusLineProps) {
  const { state, files, options, isEdit, attached, settings, draft } = props;
  const limit = attached ? settings.maxFileBytes : settings.maxBytes;
  const command = useBrowserFact(commandKey);
  const wide = 'empty:hidden max-md:hidden';
  return (
    <footer className="flex shrink-0 gap-x-6 border-t border-line bg-bar px-3 text-xs whitespace-nowrap text-muted max-lg:flex-col-reverse">
      <div className="flex h-11 min-w-0 items-center justify-end gap-4 md:max-lg:pl-88 lg:h-auto lg:min-h-7 lg:flex-1">
        {state ? (
          <>
            <span className={`truncate lg:mr-auto ${wide}`}>
              {isEdit
                ? 'A new version, with the same readers and expiry'
                : audienceOf(settings, options)}
            </span>
            <span className={wide}>{!attached && DRAFT_WORDS[draft]}</span>
            <span className={wide}>{!attached && formatOf(state)}</span>
            <span className="max-xl:hidden">
              {command}S {settings.request ? 'sends it' : 'saves and copies the link'}
            </span>
            <SizeMeter size={attached?.size ?? sizeToSend(files ?? state, options)} limit={limit} />
          </>
        ) : (
          <span className={wide}>Up to {formatSize(limit)}</span>
        )}
      </div>
      {/* A phone or tablet has room for them only until there is something to save. */}
      {!settings.request && (
        <HelpLinks
          site={settings}
          className={`max-lg:min-h-9 lg:max-w-1/2 ${attached || files || state?.doc.length ? 'max-lg:hidden' : ''}`}
        />
      )}
    </footer>
  );
}
