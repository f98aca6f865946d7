ALTER TABLE "pastes" ADD COLUMN "block_sums" TEXT;

CREATE INDEX "pastes_owner_id_size_idx" ON "pastes" ("owner_id", "size")
  WHERE (owner_id IS NOT NULL) AND (end_reason IS NOT NULL) AND (erased_at IS NULL);
