CREATE TYPE "visibility" AS ENUM ('public', 'unlisted', 'private');
CREATE TYPE "end_reason" AS ENUM ('deleted', 'burned');

CREATE TABLE "pastes" (
    "id" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "visibility" "visibility" NOT NULL,
    "burn" BOOLEAN NOT NULL,
    "title" TEXT,
    "syntax" TEXT,
    "charset" TEXT,
    "size" INTEGER NOT NULL,
    "sha256" TEXT,
    "body_key" TEXT,
    "body_crc32" INTEGER NOT NULL,
    "key_check" TEXT,
    "password_hash" TEXT,
    "delete_token_hash" TEXT NOT NULL,
    "fork_of" TEXT,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "expires_at" TIMESTAMPTZ(3),
    "end_reason" "end_reason",
    "end_attempt" TEXT,
    "erase_at" TIMESTAMPTZ(3),
    "erase_claimed_at" TIMESTAMPTZ(3),
    "erased_at" TIMESTAMPTZ(3),

    CONSTRAINT "pastes_pkey" PRIMARY KEY ("id"),
    -- A paste that ends without an erase date would keep its bytes for ever.
    CONSTRAINT "pastes_erase_with_end" CHECK (("expires_at" IS NULL) = ("erase_at" IS NULL))
);

CREATE INDEX "pastes_erase_at_idx" ON "pastes" ("erase_at")
    WHERE (erase_at IS NOT NULL) AND (erased_at IS NULL);
CREATE INDEX "pastes_erased_at_idx" ON "pastes" ("erased_at") WHERE erased_at IS NOT NULL;

CREATE TABLE "outbox" (
    "subject_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "topic" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "run_at" TIMESTAMPTZ(3) NOT NULL,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "last_error" TEXT,
    "dead_at" TIMESTAMPTZ(3),

    CONSTRAINT "outbox_pkey" PRIMARY KEY ("subject_id", "id")
);

CREATE INDEX "outbox_run_at_idx" ON "outbox" ("run_at") WHERE dead_at IS NULL;
CREATE INDEX "outbox_id_idx" ON "outbox" ("id") WHERE dead_at IS NOT NULL;

CREATE TABLE "idempotency_keys" (
    "key_hash" TEXT NOT NULL,
    "fingerprint" TEXT NOT NULL,
    "holder" TEXT NOT NULL,
    "lease_until" TIMESTAMPTZ(3),
    "paste_id" TEXT,
    "paste_expires_at" TIMESTAMPTZ(3),
    "expires_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "idempotency_keys_pkey" PRIMARY KEY ("key_hash")
);

CREATE INDEX "idempotency_keys_expires_at_idx" ON "idempotency_keys" ("expires_at");

CREATE TABLE "orphans" (
    "body_key" TEXT NOT NULL,
    "found_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "orphans_pkey" PRIMARY KEY ("body_key")
);

CREATE TABLE "job_leases" (
    "name" TEXT NOT NULL,
    "holder" TEXT,
    "lease_until" TIMESTAMPTZ(3),
    "finished_at" TIMESTAMPTZ(3),

    CONSTRAINT "job_leases_pkey" PRIMARY KEY ("name")
);

CREATE TABLE "installation" (
    "id" TEXT NOT NULL,

    CONSTRAINT "installation_pkey" PRIMARY KEY ("id")
);

INSERT INTO "installation" ("id") VALUES (gen_random_uuid()::text);
