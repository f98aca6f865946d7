import type { Visibility } from '@/lib/shared/api/api-types';

export const VISIBILITY_NAMES: Record<Visibility, string> = {
  public: 'Public',
  unlisted: 'Unlisted',
  members: 'Members',
  private: 'Private',
};

export const VISIBILITY_OPTIONS = Object.entries(VISIBILITY_NAMES).map(([value, label]) => ({
  value,
  label,
}));
