/** Reading a library, and sharing one with another process. */
export const library = {
  '{0}: it is not a library': ['{0}：這不是書庫', '{0}：这不是书库'],
  '{0}: a backup without this book was restored': [
    '{0}：已還原的備份中沒有這部書',
    '{0}：已还原的备份中没有这部书',
  ],
  '{0}: nothing was changed, because {1} is at 定稿': [
    '{0}：{1}已定稿，未作改動',
    '{0}：{1}已定稿，未作改动',
  ],
  '{0}: it is part of a file, and the source’s own format writes whole files; choose another format':
    [
      '{0}：這只是檔案的一部分，而原格式須整檔匯出；請另選格式',
      '{0}：这只是文件的一部分，而原格式须整个文件导出；请另选格式',
    ],
} as const;
