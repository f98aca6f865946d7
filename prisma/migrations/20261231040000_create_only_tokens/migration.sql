ALTER TABLE "api_tokens" ADD COLUMN "create_only" BOOLEAN NOT NULL DEFAULT false;
