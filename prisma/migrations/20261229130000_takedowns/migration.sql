ALTER TABLE "sanctions" ADD COLUMN "ban_ref" TEXT;
ALTER TABLE "audit" ADD COLUMN "ban_ref" TEXT;

CREATE INDEX "audit_ban_ref_idx" ON "audit" ("ban_ref") WHERE ban_ref IS NOT NULL;
CREATE INDEX "audit_accounts_idx" ON "audit" ("at", "id")
  WHERE action IN ('ban', 'unban', 'role', 'reset_link', 'password_reset', 'invite', 'invite_used');
CREATE INDEX "pastes_expires_at_idx" ON "pastes" ("expires_at") WHERE takedown_reason IS NOT NULL;
CREATE INDEX "users_role_idx" ON "users" ("role");
