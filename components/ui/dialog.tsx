'use client';

import { X } from 'lucide-react';
import { type ReactNode, useEffect, useId, useRef } from 'react';
import { Button } from './button';

interface DialogProps {
  title: string;
  onClose(): void;
  children: ReactNode;
}

/** Open for as long as it is rendered. The browser traps the focus and gives it back. */
export function Dialog({ title, onClose, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();

  useEffect(() => {
    if (!dialog.current?.open) dialog.current?.showModal();
  }, []);

  return (
    <dialog
      ref={dialog}
      aria-labelledby={titleId}
      onClose={onClose}
      closedby="any"
      className="m-auto max-h-[calc(100dvh-1rem)] w-md max-w-[calc(100vw-1rem)] overscroll-contain rounded-xl border border-line bg-raised p-5 text-start wrap-anywhere whitespace-normal text-ink shadow-xl backdrop:bg-[#0008] max-sm:p-4"
    >
      <h2 id={titleId} className="mb-3 pr-8 text-base font-semibold">
        {title}
      </h2>
      {children}
      <Button
        variant="quiet"
        aria-label="Close"
        className="absolute top-3.5 right-3.5 max-sm:top-3 max-sm:right-2 pointer-coarse:top-1.5 pointer-coarse:right-1.5"
        onClick={() => dialog.current?.close()}
      >
        <X aria-hidden />
      </Button>
    </dialog>
  );
}
