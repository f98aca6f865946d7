CREATE TYPE "role" AS ENUM ('user', 'moderator', 'admin');

CREATE TYPE "link_purpose" AS ENUM ('setup', 'invite', 'reset');

ALTER TABLE "pastes" ADD COLUMN     "image_type" TEXT,
ADD COLUMN     "owner_id" TEXT,
ADD COLUMN     "pending" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "pending_life_ms" DOUBLE PRECISION,
ADD COLUMN     "uploaded" BOOLEAN NOT NULL DEFAULT false;

CREATE TABLE "users" (
    "id" TEXT NOT NULL,
    "username" TEXT NOT NULL,
    "email" TEXT,
    "password_hash" TEXT,
    "role" "role" NOT NULL,
    "session_epoch" INTEGER NOT NULL DEFAULT 0,
    "charged_bytes" BIGINT NOT NULL DEFAULT 0,
    "default_expiry" TEXT,
    "default_visibility" "visibility",
    "reset_asked_at" TIMESTAMPTZ(3),
    "banned_at" TIMESTAMPTZ(3),
    "created_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "users_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "identities" (
    "provider" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "user_id" TEXT NOT NULL,

    CONSTRAINT "identities_pkey" PRIMARY KEY ("provider","subject")
);

CREATE TABLE "sessions" (
    "id" TEXT NOT NULL,
    "user_id" TEXT NOT NULL,
    "epoch" INTEGER NOT NULL,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "sessions_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "api_tokens" (
    "id" TEXT NOT NULL,
    "user_id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "token_hash" TEXT NOT NULL,
    "read_only" BOOLEAN NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "expires_at" TIMESTAMPTZ(3),
    "last_used_at" TIMESTAMPTZ(3),

    CONSTRAINT "api_tokens_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "one_time_links" (
    "token_hash" TEXT NOT NULL,
    "purpose" "link_purpose" NOT NULL,
    "user_id" TEXT,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "one_time_links_pkey" PRIMARY KEY ("token_hash")
);

CREATE UNIQUE INDEX "users_username_key" ON "users"("username");

CREATE INDEX "users_email_idx" ON "users"("email");

CREATE UNIQUE INDEX "identities_user_id_provider_key" ON "identities"("user_id", "provider");

CREATE INDEX "sessions_user_id_idx" ON "sessions"("user_id");

CREATE INDEX "sessions_expires_at_idx" ON "sessions"("expires_at");

CREATE UNIQUE INDEX "api_tokens_token_hash_key" ON "api_tokens"("token_hash");

CREATE INDEX "api_tokens_user_id_idx" ON "api_tokens"("user_id");

CREATE INDEX "one_time_links_user_id_idx" ON "one_time_links"("user_id");

CREATE INDEX "pastes_owner_id_created_at_id_idx" ON "pastes"("owner_id", "created_at", "id") WHERE (owner_id IS NOT NULL) AND (end_reason IS NULL) AND (erased_at IS NULL);

CREATE INDEX "pastes_owner_id_visibility_created_at_id_idx" ON "pastes"("owner_id", "visibility", "created_at", "id") WHERE (owner_id IS NOT NULL) AND (end_reason IS NULL) AND (erased_at IS NULL);

CREATE INDEX "pastes_owner_id_syntax_created_at_id_idx" ON "pastes"("owner_id", "syntax", "created_at", "id") WHERE (owner_id IS NOT NULL) AND (end_reason IS NULL) AND (erased_at IS NULL);

CREATE INDEX "pastes_owner_id_expires_at_size_idx" ON "pastes"("owner_id", "expires_at", "size") WHERE (owner_id IS NOT NULL) AND (end_reason IS NULL) AND (erased_at IS NULL);

ALTER TABLE "identities" ADD CONSTRAINT "identities_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "sessions" ADD CONSTRAINT "sessions_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "api_tokens" ADD CONSTRAINT "api_tokens_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "one_time_links" ADD CONSTRAINT "one_time_links_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;
