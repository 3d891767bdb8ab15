/** The index of references. */
export const references = {
  '{0}: it is not an index of references': ['{0}：這不是參考書索引', '{0}：这不是参考书索引'],
  '{0}: there is no such index of references': [
    '{0}：找不到這個參考書索引',
    '{0}：找不到这个参考书索引',
  ],
  '{0}: another program is adding to this index': [
    '{0}：另一個程式正在寫入這個索引',
    '{0}：另一个程序正在写入这个索引',
  ],
  '{0}: the index of references is damaged, and must be made again': [
    '{0}：參考書索引已損壞，須重建',
    '{0}：参考书索引已损坏，须重建',
  ],
  '{0}: the index of references is from a newer release of Judou': [
    '{0}：這個參考書索引出自較新版的 Judou',
    '{0}：这个参考书索引出自较新版的 Judou',
  ],
  '{0}: another release made this index; index its works again': [
    '{0}：這個索引由另一版本建立，請重新建立索引',
    '{0}：这个索引由另一版本建立，请重新建立索引',
  ],
  'the text or its references have just changed; try again': [
    '正文或參考書剛有變動，請再試一次',
    '正文或参考书刚有变动，请再试一次',
  ],
} as const;
