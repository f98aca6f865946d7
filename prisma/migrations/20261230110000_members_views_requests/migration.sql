ALTER TYPE "visibility" ADD VALUE 'members';

ALTER TABLE "pastes"
  ADD COLUMN "max_views" INTEGER,
  ADD COLUMN "views" TEXT,
  ADD COLUMN "request_id" TEXT;

CREATE INDEX "pastes_view_limited_idx" ON "pastes"("owner_id", "created_at", "id")
  WHERE burn AND (owner_id IS NOT NULL);

CREATE INDEX "pastes_received_idx" ON "pastes"("owner_id", "created_at", "id")
  WHERE (request_id IS NOT NULL) AND (end_reason IS NULL) AND (erased_at IS NULL);

CREATE TABLE "request_links" (
  "id" TEXT NOT NULL,
  "user_id" TEXT NOT NULL,
  "title" TEXT NOT NULL,
  "note" TEXT,
  "max_uses" INTEGER NOT NULL,
  "uses_left" INTEGER NOT NULL,
  "max_bytes" INTEGER,
  "created_at" TIMESTAMPTZ(3) NOT NULL,
  "expires_at" TIMESTAMPTZ(3),
  "closed_at" TIMESTAMPTZ(3),

  CONSTRAINT "request_links_pkey" PRIMARY KEY ("id")
);

CREATE INDEX "request_links_user_id_created_at_id_idx" ON "request_links"("user_id", "created_at", "id");

ALTER TABLE "request_links" ADD CONSTRAINT "request_links_user_id_fkey"
  FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;
