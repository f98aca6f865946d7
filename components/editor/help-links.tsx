import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { EditorSettings } from '@/lib/shared/pages/editor-settings';
import { useBrowserFact } from '../browser/use-browser-fact';
import { Button } from '../ui/button';
import { FOOTER_LINK, FooterLinks } from '../ui/footer-links';
import { TextLink } from '../ui/text';
import { commandKey } from './save/save-key';

/** A popover, which opens and closes with no script. */
function Topic({ id, title, children }: { id: string; title: string; children: ReactNode }) {
  return (
    <>
      <button type="button" popoverTarget={id} className={FOOTER_LINK}>
        {title}
      </button>
      <div
        id={id}
        popover="auto"
        role="dialog"
        aria-label={title}
        className="m-auto max-h-[calc(100dvh-1rem)] w-lg max-w-[calc(100vw-1rem)] space-y-3 rounded-xl border border-line bg-raised p-5 text-left text-sm whitespace-normal text-ink shadow-xl backdrop:bg-[#0008] max-sm:p-4"
      >
        <div className="flex items-center justify-between">
          <h2 className="text-base font-semibold">{title}</h2>
          <Button variant="quiet" aria-label="Close" popoverTarget={id} className="-my-2 -mr-2">
            <X aria-hidden />
          </Button>
        </div>
        {children}
      </div>
    </>
  );
}

function Shortcuts() {
  const command = useBrowserFact(commandKey) ?? 'Ctrl+';
  const shortcuts = [
    ['Save and copy the link', `${command}S`],
    ['Find and replace', `${command}F`],
    ['Turn indenting with Tab on or off', command === '⌘' ? '⇧⌥M' : 'Ctrl+M'],
  ];
  return (
    <dl className="grid gap-1.5 border-t border-line pt-3 noscript:hidden">
      {shortcuts.map(([does, keys]) => (
        <div key={does} className="flex justify-between gap-3">
          <dt>{does}</dt>
          <dd>
            <kbd className="rounded-sm border border-line bg-bar px-1.5 py-px font-mono text-xs text-muted">
              {keys}
            </kbd>
          </dd>
        </div>
      ))}
    </dl>
  );
}

function Command({ children }: { children: string }) {
  return (
    <code className="block rounded-md bg-bar p-2.5 font-mono text-xs wrap-anywhere whitespace-pre-wrap select-all">
      {children}
    </code>
  );
}

function Commands({ anonymousPastes }: { anonymousPastes: boolean }) {
  const site = useBrowserFact(() => location.origin) ?? 'SITE_URL';
  const token = anonymousPastes ? '' : ` -H 'Authorization: Bearer TOKEN'`;
  return (
    <>
      <p>Paste a file, or a command’s output, with curl:</p>
      <Command>{`curl${token} -F file=@notes.txt ${site}`}</Command>
      <Command>{`ls -l | curl${token} --data-binary @- ${site}`}</Command>
      <p>List the options and this site’s limits:</p>
      <Command>{`curl ${site}`}</Command>
      <p>
        The{' '}
        <TextLink href="/pastewell.js" download>
          pastewell command
        </TextLink>{' '}
        can also encrypt, list and delete pastes. It is one file, and needs Node.js:
      </p>
      <Command>{`curl -o pastewell ${site}/pastewell.js && chmod +x pastewell && ./pastewell --help`}</Command>
    </>
  );
}

/** None of them leaves the editor, whose text may have no draft. */
export function HelpLinks({ site, className }: { site: EditorSettings; className: string }) {
  return (
    <FooterLinks site={site} className={className}>
      <Topic id="editor-help" title="Help">
        <p>Type or paste some text, or open a file. Save gives you a link to share.</p>
        <p>
          A paste is deleted when it expires. Under Options you can choose who may read it, add a
          password, or limit its views.
        </p>
        <Shortcuts />
      </Topic>
      <a href="/docs" target="_blank" className={FOOTER_LINK}>
        API
      </a>
      <Topic id="command-help" title="Command line">
        <Commands anonymousPastes={site.anonymousPastes} />
      </Topic>
    </FooterLinks>
  );
}
