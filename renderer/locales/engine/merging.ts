export const mergedFiles = {
  '{0}: only a book file, or a Word export of the book, can be merged': [
    '{0}：只能合併書檔，或從本書匯出的 Word 文件',
    '{0}：只能合并书档，或从本书导出的 Word 文档',
  ],
  '{0}: that conflict has been decided already': ['{0}：這處分歧已經裁定', '{0}：这处分歧已经裁定'],
  '{0}: that merge has been undone': ['{0}：這次合併已經復原', '{0}：这次合并已经撤销'],
  'the offer to merge has lapsed; open the file again': [
    '合併已失效，請重新開啟檔案',
    '合并已失效，请重新打开文件',
  ],
  'Your text has no place for the change at {0}': [
    '你的底本沒有相應的位置：{0}',
    '你的底本没有相应的位置：{0}',
  ],
} as const;
