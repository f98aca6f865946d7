ALTER TYPE "end_reason" ADD VALUE 'takedown';
ALTER TYPE "end_reason" ADD VALUE 'legal';

ALTER TABLE "pastes"
    ADD COLUMN "takedown_reason" TEXT,
    ADD COLUMN "prior_expires_at" TIMESTAMPTZ(3),
    ADD COLUMN "restorable" BOOLEAN NOT NULL DEFAULT false,
    ADD COLUMN "held" BOOLEAN NOT NULL DEFAULT false,
    ADD COLUMN "creator_hash" TEXT;

CREATE INDEX "pastes_creator_hash_idx" ON "pastes" ("creator_hash") WHERE creator_hash IS NOT NULL;
CREATE INDEX "pastes_created_at_id_idx" ON "pastes" ("created_at", "id") WHERE creator_hash IS NOT NULL;
CREATE INDEX "pastes_owner_id_idx" ON "pastes" ("owner_id") WHERE takedown_reason IS NOT NULL;

CREATE TABLE "reports" (
    "paste_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "fingerprint" TEXT,
    "source" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "details" TEXT,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "resolved_at" TIMESTAMPTZ(3),

    CONSTRAINT "reports_pkey" PRIMARY KEY ("paste_id", "id")
);

CREATE UNIQUE INDEX "reports_paste_id_fingerprint_key" ON "reports" ("paste_id", "fingerprint");
CREATE INDEX "reports_created_at_id_idx" ON "reports" ("created_at", "id") WHERE resolved_at IS NULL;
CREATE INDEX "reports_created_at_idx" ON "reports" ("created_at") WHERE source = 'visitor';

CREATE TABLE "blocked_hashes" (
    "sha256" TEXT NOT NULL,
    "reason" TEXT NOT NULL,

    CONSTRAINT "blocked_hashes_pkey" PRIMARY KEY ("sha256")
);

CREATE TABLE "sanctions" (
    "subject" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "actor" TEXT NOT NULL,
    "until" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "sanctions_pkey" PRIMARY KEY ("subject", "kind")
);

CREATE TABLE "daily_counts" (
    "day" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "count" INTEGER NOT NULL,

    CONSTRAINT "daily_counts_pkey" PRIMARY KEY ("day", "name")
);

CREATE TABLE "fetch_counts" (
    "hour" TIMESTAMPTZ(3) NOT NULL,
    "instance" TEXT NOT NULL,
    "paste_id" TEXT NOT NULL,
    "fetches" INTEGER NOT NULL,
    "sketch" BYTEA NOT NULL,

    CONSTRAINT "fetch_counts_pkey" PRIMARY KEY ("hour", "instance", "paste_id")
);

CREATE TABLE "markers" (
    "name" TEXT NOT NULL,
    "value" TEXT NOT NULL,

    CONSTRAINT "markers_pkey" PRIMARY KEY ("name")
);
