ALTER TABLE "pastes" ADD COLUMN "changed_at" TIMESTAMPTZ(3);
CREATE INDEX "pastes_changed_at_id_idx" ON "pastes" ("changed_at", "id") WHERE changed_at IS NOT NULL;

ALTER TABLE "outbox" ALTER COLUMN "run_at" DROP NOT NULL;
UPDATE "outbox" SET "run_at" = NULL WHERE "dead_at" IS NOT NULL;
DROP INDEX "outbox_run_at_idx";
DROP INDEX "outbox_id_idx";
CREATE INDEX "outbox_topic_run_at_idx" ON "outbox" ("topic", "run_at") WHERE run_at IS NOT NULL;
CREATE INDEX "outbox_id_idx" ON "outbox" ("id");

CREATE TABLE "audit" (
    "subject_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "action" TEXT NOT NULL,
    "actor" TEXT NOT NULL,
    "detail" TEXT,

    CONSTRAINT "audit_pkey" PRIMARY KEY ("subject_id", "id")
);

CREATE INDEX "audit_at_id_idx" ON "audit" ("at", "id");
