/** What a restore would take away. */
export const backups = {
  'It has all the work that the library has now.': [
    '現有書庫的全部內容，備份中都有。',
    '现有书库的全部内容，备份中都有。',
  ],
  'The title goes back to {0}': ['書名改回「{0}」', '书名改回“{0}”'],
  'Terms: {0}': ['{0} 個專名與術語', '{0} 个专名与术语'],
  'Changes to house style or scans': ['凡例或書影的更改', '凡例或书影的更改'],
  'Corrected labels: {0}': ['{0} 個已更正的標籤', '{0} 个已更正的标签'],
  'Changes since the backup': ['備份之後的更改', '备份之后的更改'],
  'The present library is kept as a backup, so you can go back to it. Your own models stay.': [
    '現有書庫會另存為一份備份，隨時可以還原回來。自己的模型都會保留。',
    '现有书库会另存为一份备份，随时可以还原回来。自己的模型都会保留。',
  ],
  'Made automatically': ['自動備份', '自动备份'],
  'Among the removed books': ['在已移除的書中', '在已移除的书中'],
  'The library is kept in {0}': ['書庫存放於 {0}', '书库存放于 {0}'],
} as const;
