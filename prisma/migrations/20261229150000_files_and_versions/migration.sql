ALTER TABLE "pastes"
  ADD COLUMN "file_names" TEXT,
  ADD COLUMN "manifest" TEXT,
  ADD COLUMN "series_id" TEXT,
  ADD COLUMN "revision" INTEGER,
  ADD COLUMN "next_id" TEXT;

CREATE INDEX "pastes_series_id_idx" ON "pastes"("series_id") WHERE series_id IS NOT NULL;
CREATE INDEX "pastes_older_versions_idx" ON "pastes"("owner_id") WHERE next_id IS NOT NULL;

ALTER TABLE "reports" ADD COLUMN "files" INTEGER[] DEFAULT ARRAY[]::INTEGER[];
