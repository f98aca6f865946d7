import { Inert } from '../inert';

export function InertTitle({ children }: { children: string }) {
  return (
    <p className="line-clamp-4 wrap-anywhere">
      <span className="text-muted">Title:</span> <Inert>{children}</Inert>
    </p>
  );
}

export function InertText({ isBusy, children }: { isBusy?: boolean; children: string }) {
  return (
    <pre
      tabIndex={0}
      aria-busy={isBusy}
      className="max-h-[55dvh] overflow-auto rounded-xl border border-line bg-bar px-4 py-3 font-mono text-[13px] leading-5 wrap-anywhere whitespace-pre-wrap aria-busy:text-muted"
    >
      {children ? <Inert>{children}</Inert> : <span className="font-sans text-muted">Empty</span>}
    </pre>
  );
}
