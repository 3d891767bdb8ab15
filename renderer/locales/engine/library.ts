/** Reading a library, and sharing one with another process. */
export const library = {
  '{0}: it is not a library': ['{0}：這不是書庫', '{0}：这不是书库'],
  '{0}: a backup without this book was restored': [
    '{0}：已還原的備份中沒有這部書',
    '{0}：已还原的备份中没有这部书',
  ],
} as const;
