import { BookOpenText, EyeOff, FilePlus, FolderOpen, X } from 'lucide-react';
import type { EditorSettings } from '@/lib/shared/pages/editor-settings';
import { expiryChoices } from '@/lib/shared/paste/expiry-choices';
import { languageName, PLAIN_TEXT } from '@/lib/shared/languages/languages';
import { MAX_TITLE_CHARACTERS } from '@/lib/shared/limits';
import { Button } from '../ui/button';
import { TopBar } from '../ui/top-bar';
import { LanguageOptions } from '../ui/language-options';
import { AccountLinks } from './account-links';
import { OpenFileButton } from './files/open-file-button';
import { onEnter } from './on-enter';
import type { ChangeOptions, Options } from './options';
import { OptionsPanel } from './options-panel';
import type { Previewing } from './preview/use-preview';
import { saveWords } from './save/save-words';
import { Select } from './select';

interface ToolbarProps {
  settings: EditorSettings;
  options: Options;
  detected: string;
  /** A file that is saved in place of the text. */
  attached: File | null;
  /** A new version has the audience and expiry of the others. */
  isEdit: boolean;
  busy: boolean;
  preview: Previewing;
  onChange: ChangeOptions;
  onFiles(files: File[]): void;
  onAddFile(): void;
  onMask(): void;
  onTitleDone(): void;
  onCancel?(): void;
}

/** A preset or its draft may have brought an expiry that is not among the usual ones. */
function expiriesWith(settings: EditorSettings, chosen: string) {
  const usual = expiryChoices(settings);
  if (usual.some(({ value }) => value === chosen)) return usual;
  return expiryChoices({ ...settings, defaultExpiry: chosen });
}

export function Toolbar(props: ToolbarProps) {
  const { settings, options, detected, attached, isEdit, busy, preview } = props;
  const { onChange, onFiles, onTitleDone, onCancel } = props;
  const { request } = settings;

  return (
    <TopBar siteName={settings.siteName}>
      {/* Preview takes the room of its neighbours' labels, and not the title's. */}
      <div className="flex min-w-0 flex-1 items-center gap-1 border-line bg-bar max-sm:absolute max-sm:inset-x-0 max-sm:top-(--bar) max-sm:-mt-px max-sm:h-[calc(var(--bar)+1px)] max-sm:border-b max-sm:pr-1 max-sm:pl-2 noscript:max-sm:pr-2 max-2xl:has-[>[aria-pressed]]:[&>:not([aria-pressed])>span]:sr-only">
        <input
          name="title"
          dir="auto"
          aria-label="Title"
          placeholder={attached?.name ?? 'Title (optional)'}
          maxLength={MAX_TITLE_CHARACTERS}
          autoComplete="off"
          spellCheck={false}
          enterKeyHint="next"
          value={options.title}
          onChange={({ target }) => onChange({ title: target.value })}
          onKeyDown={onEnter(onTitleDone)}
          className="h-8 w-0 max-w-md flex-1 truncate rounded-md border border-edge bg-page px-2 placeholder:text-muted focus:outline-offset-0 max-sm:max-w-none pointer-coarse:h-11"
        />
        <OpenFileButton icon={FolderOpen} label="Open file" onFiles={onFiles} />
        {!attached && (
          <Button
            variant="quiet"
            title="Add a file to this paste"
            className="noscript:hidden"
            onClick={props.onAddFile}
          >
            <FilePlus aria-hidden />
            <span className="max-xl:sr-only">Add file</span>
          </Button>
        )}
        <Button
          variant="quiet"
          title="Mask personal data and credentials"
          className="noscript:hidden"
          onClick={props.onMask}
        >
          <EyeOff aria-hidden />
          <span className="max-2xl:sr-only">Mask</span>
        </Button>
        {preview.document && (
          <Button
            variant="quiet"
            title="Preview it as readers will see it"
            aria-pressed={preview.isOpen}
            onClick={preview.toggle}
          >
            <BookOpenText aria-hidden />
            <span className="max-xl:sr-only">Preview</span>
          </Button>
        )}
      </div>
      {/* A phone or tablet has no room for these two here, so there they sit in the status line. */}
      <div className="flex items-center gap-1 max-lg:absolute max-lg:right-20 max-lg:bottom-0 max-lg:left-1 max-lg:h-11 max-lg:max-w-88 max-lg:gap-0 max-lg:text-xs">
        <Select
          name="syntax"
          aria-label="Language"
          className="min-w-0 md:max-w-52"
          value={options.syntax}
          onChange={({ target }) => onChange({ syntax: target.value })}
        >
          <option value="">
            {detected === PLAIN_TEXT ? 'Detect language' : `${languageName(detected)} (auto)`}
          </option>
          <LanguageOptions />
        </Select>
        {!isEdit && (
          <Select
            name="expires"
            aria-label="Expiry"
            className="shrink-0"
            value={options.expires}
            onChange={({ target }) => onChange({ expires: target.value })}
          >
            {expiriesWith(settings, options.expires).map(({ value, label }) => (
              <option key={value} value={value}>
                {label}
              </option>
            ))}
          </Select>
        )}
      </div>
      <div className="ml-auto flex items-center sm:gap-1">
        {!isEdit && !request && (
          <OptionsPanel
            options={options}
            settings={settings}
            isFile={attached !== null}
            onChange={onChange}
          />
        )}
        {onCancel ? (
          <Button variant="quiet" onClick={onCancel} disabled={busy}>
            <X aria-hidden className="sm:hidden" />
            <span className="max-sm:sr-only">Cancel</span>
          </Button>
        ) : (
          !request && <AccountLinks username={settings.username} />
        )}
      </div>
      <Button
        type="submit"
        variant="primary"
        title={request ? `Send it to ${request.owner}` : 'Save and copy the link'}
        aria-keyshortcuts="Control+Enter Control+S Meta+Enter Meta+S"
        aria-disabled={busy}
        className="aria-disabled:cursor-progress aria-disabled:opacity-70"
      >
        {saveWords(settings).button}
      </Button>
    </TopBar>
  );
}
