'use client';

import { Button, buttonClass } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';

// Every page loads this one, and a drawn icon would bring a second copy of the icon library.
const MARK = <span className="text-2xl font-semibold">!</span>;

export default function ErrorPage() {
  return (
    <Notice icon={MARK} title="Something went wrong">
      <p className="text-base text-balance text-muted">
        This page could not be shown because of an error on our side. Reloading usually fixes it.
      </p>
      <div className="mt-2 flex gap-2">
        <Button variant="primary" onClick={() => location.reload()}>
          Reload
        </Button>
        <a href="/" className={buttonClass()}>
          New paste
        </a>
      </div>
    </Notice>
  );
}
