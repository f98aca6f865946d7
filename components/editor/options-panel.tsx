import { SlidersHorizontal } from 'lucide-react';
import { type ComponentProps, useId } from 'react';
import type { EditorSettings } from '@/lib/shared/pages/editor-settings';
import { canEncrypt } from '@/lib/shared/encryption/encryption';
import { typedViews, VIEWS_RANGE } from '@/lib/shared/paste/typed-views';
import { visibilityChoices } from '@/lib/shared/paste/visibility-choices';
import { times } from '@/lib/shared/units/count';
import { useBrowserFact } from '../browser/use-browser-fact';
import { Button } from '../ui/button';
import { PasswordField, TextField } from '../ui/fields';
import { allowedBy, type ChangeOptions, type Options } from './options';
import { TermsLink } from './terms-link';

export const OPTIONS_PANEL_ID = 'paste-options';

function Choice({
  label,
  hint,
  ...input
}: ComponentProps<'input'> & { label: string; hint?: string }) {
  const id = useId();
  return (
    <div className="grid grid-cols-[auto_1fr] items-center gap-x-2.5">
      <input id={id} aria-describedby={hint && `${id}-hint`} className="peer size-4" {...input} />
      <label
        htmlFor={id}
        className="cursor-pointer py-1 peer-disabled:cursor-default peer-disabled:text-muted pointer-coarse:py-3"
      >
        {label}
      </label>
      {hint && (
        <p id={`${id}-hint`} className="col-start-2 text-[13px] text-muted">
          {hint}
        </p>
      )}
    </div>
  );
}

function encryptionHint(available: boolean | null): string {
  if (available === null) return 'This needs JavaScript, since your browser does the encrypting.';
  return available
    ? 'The key is only in the link, so the server cannot read the text or title.'
    : 'Browsers allow this only over HTTPS, and this page came over plain HTTP.';
}

const NOT_FOR_A_FILE = 'Not available for an uploaded file.';

interface OptionsPanelProps {
  options: Options;
  settings: EditorSettings;
  isFile: boolean;
  onChange: ChangeOptions;
}

function viewsHint(views: number | null): string {
  if (views === null) return `Enter a whole number from ${VIEWS_RANGE}.`;
  return views === 1
    ? `It is deleted when its first reader opens it. You can allow ${VIEWS_RANGE} views.`
    : `It is deleted once it has been opened ${times(views)}.`;
}

/** With no script, either field alone sets a limit. */
function ViewLimit({ options, isFile, onChange }: Omit<OptionsPanelProps, 'settings'>) {
  const { burn, maxViews } = options;
  const views = typedViews(maxViews);
  const isOff = isFile && !burn;
  return (
    <div className="space-y-1.5">
      <Choice
        type="checkbox"
        name="burn"
        value="true"
        label="Burn after reading"
        hint={isFile ? NOT_FOR_A_FILE : viewsHint(views)}
        disabled={isOff}
        checked={burn}
        onChange={({ target }) => onChange({ burn: target.checked, maxViews: '' })}
      />
      <div className="ml-6.5 *:grid-cols-[auto_5rem] *:items-center *:justify-start *:gap-2.5">
        <TextField
          name="maxViews"
          label="View limit"
          inputMode="numeric"
          autoComplete="off"
          maxLength={9}
          placeholder={burn ? '1' : undefined}
          aria-invalid={views === null}
          disabled={isOff}
          value={maxViews}
          onChange={({ target }) => onChange({ burn: true, maxViews: target.value })}
        />
      </div>
    </div>
  );
}

/** A popover, which opens, closes and keeps its fields in the form with no script. */
export function OptionsPanel({ options, settings, isFile, onChange }: OptionsPanelProps) {
  const isSignedIn = settings.username !== null;
  const encryptionAvailable = useBrowserFact(canEncrypt);
  const changed = !allowedBy(options).previewable || options.visibility !== 'unlisted';
  return (
    <>
      <Button
        variant="quiet"
        title="Who can read it"
        popoverTarget={OPTIONS_PANEL_ID}
        className="relative"
      >
        <SlidersHorizontal aria-hidden />
        <span className="max-lg:sr-only">Options</span>
        {changed && (
          <span className="absolute top-0.5 left-5 size-2 rounded-full bg-accent pointer-coarse:top-2 pointer-coarse:left-6" />
        )}
      </Button>
      <div
        id={OPTIONS_PANEL_ID}
        popover="auto"
        role="group"
        aria-label="Who can read it"
        className="inset-auto top-[calc(var(--bar)+0.25rem)] right-2 max-h-[calc(100dvh-4rem)] w-[min(21rem,calc(100vw-1rem))] space-y-3 rounded-xl border border-line bg-raised p-4 text-ink shadow-xl xl:right-48 xl:noscript:right-2"
      >
        <fieldset>
          <legend className="mb-1 font-medium">Visibility</legend>
          {visibilityChoices(settings).map(({ value, label, isForAccounts }) => (
            <Choice
              key={value}
              type="radio"
              name="visibility"
              value={value}
              label={label}
              hint={isForAccounts && !isSignedIn ? 'Sign in to choose this.' : undefined}
              disabled={isForAccounts && !isSignedIn}
              checked={options.visibility === value}
              onChange={() => onChange({ visibility: value })}
            />
          ))}
          {!settings.anonymousReads && (
            <p className="mt-1 text-[13px] text-muted">
              Every paste on this site needs an account to read.{' '}
              {isSignedIn
                ? 'Members keeps it that way, even if the site is opened to everyone later.'
                : 'Without one, you cannot open your own.'}
            </p>
          )}
        </fieldset>
        <hr className="border-line" />
        <PasswordField
          name="password"
          label="Password"
          hint={
            /^ | $/.test(options.password)
              ? 'Spaces at the start and end are ignored.'
              : 'Readers need it as well as the link.'
          }
          required={false}
          placeholder="None"
          autoComplete="new-password"
          value={options.password}
          onChange={({ target }) => onChange({ password: target.value })}
        />
        <ViewLimit options={options} isFile={isFile} onChange={onChange} />
        {settings.encryptedPastes && (
          <Choice
            type="checkbox"
            label="Encrypt end to end"
            hint={isFile ? NOT_FOR_A_FILE : encryptionHint(encryptionAvailable)}
            disabled={!encryptionAvailable || (isFile && !options.encrypted)}
            checked={options.encrypted}
            onChange={({ target }) => onChange({ encrypted: target.checked })}
          />
        )}
        {settings.termsUrl && (
          <p className="lg:hidden">
            <TermsLink href={settings.termsUrl} />
          </p>
        )}
      </div>
    </>
  );
}
