ALTER TABLE "pastes"
  ADD COLUMN "seal_at" TIMESTAMPTZ(3),
  ADD COLUMN "stream" TEXT;
