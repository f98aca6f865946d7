CREATE TABLE "search_entries" (
  "paste_id" TEXT NOT NULL,
  "part" INTEGER NOT NULL,
  "created_at" TIMESTAMPTZ(3) NOT NULL,
  "words" TSVECTOR NOT NULL,

  CONSTRAINT "search_entries_pkey" PRIMARY KEY ("paste_id", "part")
);

-- Statistics would be slow to gather, and would keep words of pastes that have been erased.
ALTER TABLE "search_entries" ALTER COLUMN "words" SET STATISTICS 0;

-- With a pending list, one insert pays for many, and every search reads the whole list.
CREATE INDEX "search_entries_words_idx" ON "search_entries" USING GIN ("words") WITH (fastupdate = off);
