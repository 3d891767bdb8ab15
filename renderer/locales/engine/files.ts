/** Batches, folders and limits. */
export const files = {
  '{0}: it is over the limit of {1}': ['{0}：超過 {1} 的上限', '{0}：超过 {1} 的上限'],
  '{0}: it is not a file, so it cannot be replaced': [
    '{0}：這不是檔案，無法取代',
    '{0}：这不是文件，无法替换',
  ],
  '{0}: the batch did not write this file, so it is left alone': [
    '{0}：這不是批次處理寫出的檔案，所以保留不動',
    '{0}：这不是批量处理写出的文件，所以保留不动',
  ],
  '{0}: it is the output of {1}, so it is left alone': [
    '{0}：這是 {1} 的輸出，所以保留不動',
    '{0}：这是 {1} 的输出，所以保留不动',
  ],
  '{0}: it was changed after it was written, so it is left alone': [
    '{0}：寫出之後有過改動，所以保留不動',
    '{0}：写出之后有过改动，所以保留不动',
  ],
  '{0}: it may have been changed by hand, so it is left alone': [
    '{0}：可能經過手工修改，所以保留不動',
    '{0}：可能经过手工修改，所以保留不动',
  ],
  'left out of the book, as files of other kinds ({0}): {1}': [
    '有 {0} 個其他類型的檔案未收入本書：{1}',
    '有 {0} 个其他类型的文件未收入本书：{1}',
  ],
  '{0}: the book is over the editor’s limit of {1} MB; divide it, or punctuate it in a batch': [
    '{0}：本書超過編輯器 {1} MB 的上限；請分成幾部分，或用批次處理標點',
    '{0}：本书超过编辑器 {1} MB 的上限；请分成几部分，或用批量处理标点',
  ],
  '{0}: the book is over the editor’s limit of {1} million characters; divide it, or punctuate it in a batch':
    [
      '{0}：本書超過編輯器 {1},000,000 字的上限；請分成幾部分，或用批次處理標點',
      '{0}：本书超过编辑器 {1},000,000 字的上限；请分成几部分，或用批量处理标点',
    ],
  '{0}: the book is over the editor’s limit of {1} lines; divide it, or punctuate it in a batch': [
    '{0}：本書超過編輯器 {1} 行的上限；請分成幾部分，或用批次處理標點',
    '{0}：本书超过编辑器 {1} 行的上限；请分成几部分，或用批量处理标点',
  ],
  '{0}: line {1} has a character that is user-defined in Windows’s Big5, and another in Hong Kong’s; name the encoding: CP950 for Windows’s, or Big5':
    [
      '{0}：第 {1} 行有一個字，在 Windows 的 Big5 中是使用者造字，在香港增補字符集中則是另一個字；請指定編碼：Windows 的選 CP950，香港的選 Big5',
      '{0}：第 {1} 行有一个字，在 Windows 的 Big5 中是用户造字，在香港增补字符集中则是另一个字；请指定编码：Windows 的选 CP950，香港的选 Big5',
    ],
  '{0}: with its marks, row {1} has {2} characters, and a cell of Excel holds {3}; divide the row, or write another format':
    [
      '{0}：第 {1} 列加上標點後有 {2} 字，而 Excel 的儲存格只能容納 {3} 字；請拆分該列，或輸出為其他格式',
      '{0}：第 {1} 行加上标点后有 {2} 字，而 Excel 的单元格只能容纳 {3} 字；请拆分该行，或输出为其他格式',
    ],
  '{0}: the JSON is not a list of texts or records, nor an object that holds one such list': [
    '{0}：這個 JSON 不是文本或記錄的清單，也不是只含一個這種清單的物件',
    '{0}：这个 JSON 不是文本或记录的列表，也不是只含一个这种列表的对象',
  ],
  '{0}: it is not JSON ({1})': ['{0}：這不是 JSON（{1}）', '{0}：这不是 JSON（{1}）'],
} as const;
