/** The Analysis screen. */
export const analysis = {
  Classifying: ['正在分類', '正在分类'],
  'No label has been corrected yet.': ['尚未更正任何標籤。', '尚未更正任何标签。'],
  'One item to a line': ['每行一則', '每行一则'],
  Classify: ['分類', '分类'],
  'Open a file…': ['開啟檔案…', '打开文件…'],
  'Export my corrections': ['匯出我的更正', '导出我的更正'],
  'Items: {0}': ['{0} 則', '{0} 则'],
  'Red is positive, grey neutral and blue negative.': [
    '紅為正面，灰為中性，藍為負面。',
    '红为正面，灰为中性，蓝为负面。',
  ],
  'Against the file’s labels: accuracy {0}, macro-F1 {1}': [
    '對照檔案原有標籤：準確率 {0}，宏平均 F1 {1}',
    '对照文件原有标签：准确率 {0}，宏平均 F1 {1}',
  ],
  Filter: ['篩選', '筛选'],
  Label: ['標籤', '标签'],
  'Every label': ['所有標籤', '所有标签'],
  Order: ['排序', '排序'],
  'In the file’s order': ['依原檔順序', '依原档顺序'],
  'By label': ['依標籤', '依标签'],
  'Least certain first': ['最不確定者在前', '最不确定者在前'],
  'Correct the label': ['更正標籤', '更正标签'],
  'Click a character to change its tag.': ['點選字元以更改其標記。', '点击字符以更改其标记。'],
  corrected: ['已更正', '已更正'],
  'Show more': ['顯示更多', '显示更多'],
  'This model was trained on modern Chinese. On classical prose it is a guess.': [
    '此模型以現代漢語訓練，用於文言只是猜測。',
    '此模型以现代汉语训练，用于文言只是猜测。',
  ],
  'With nothing selected, the passage at the cursor is classified.': [
    '未選取文字時，分析游標所在的段落。',
    '未选取文字时，分析光标所在的段落。',
  ],
  'Withdraw my correction': ['撤回我的更正', '撤回我的更正'],
  'Drop one file at a time.': ['一次請只拖放一個檔案。', '一次请只拖放一个文件。'],
} as const;
