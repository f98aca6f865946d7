ALTER TABLE "pastes" ADD COLUMN "file_name" TEXT;
