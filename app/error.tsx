'use client';

import { TriangleAlert } from 'lucide-react';
import { Button, buttonClass } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';

export default function ErrorPage() {
  return (
    <Notice icon={<TriangleAlert />} title="Something went wrong">
      <p className="text-base text-balance text-muted">
        This page could not be shown. The fault is ours, and reloading usually clears it.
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
