/** The Models screen. */
export const models = {
  'Time the devices': ['測試各裝置的速度', '测试各设备的速度'],
  'Corrections per thousand characters': ['每千字更正次數', '每千字更正次数'],
  'My model': ['我的模型', '我的模型'],
  'Confirm some passages in a book first.': [
    '請先在書中確認一些段落。',
    '请先在书中确认一些段落。',
  ],
  Learning: ['正在學習', '正在学习'],
  Learn: ['學習', '学习'],
  'On held-out passages': ['在留出的段落上', '在留出的段落上'],
  'Break F1': ['斷句 F1', '断句 F1'],
  'Mark F1': ['標點 F1', '标点 F1'],
  Before: ['學習前', '学习前'],
  After: ['學習後', '学习后'],
  'It is better, and is now the default. You can go back to any earlier model.': [
    '效果更好，已設為預設。隨時可改回先前的模型。',
    '效果更好，已设为预设。随时可改回先前的模型。',
  ],
  'It is no better, so the model in use stays.': [
    '效果沒有更好，仍用原來的模型。',
    '效果没有更好，仍用原来的模型。',
  ],
  'Only gaps that you confirmed are learned from.': [
    '只學習你確認過的位置。',
    '只学习你确认过的位置。',
  ],
  Importing: ['正在匯入', '正在导入'],
  'Import a model folder…': ['匯入模型資料夾…', '导入模型文件夹…'],
  'Import a zip…': ['匯入 zip…', '导入 zip…'],
  Shipped: ['內建', '内置'],
  Yours: ['自有', '自有'],
  'Make it the default': ['設為預設', '设为预设'],
  'Learned from {0} characters of {1}, {2}. Mark F1 on held-out passages went from {3} to {4}.': [
    '於 {2} 從 {1} 的 {0} 字學得。留出段落的標點 F1 由 {3} 變為 {4}。',
    '于 {2} 从 {1} 的 {0} 字学得。留出段落的标点 F1 由 {3} 变为 {4}。',
  ],
  'Model card': ['模型說明', '模型说明'],
  Devices: ['運算裝置', '运算设备'],
  'Timing the devices': ['正在測速', '正在测速'],
  '{0} characters a second': ['每秒 {0} 字', '每秒 {0} 字'],
  'The model is deleted. Your decisions stay, and can be learned from again.': [
    '模型將被刪除。你的點定仍會保留，可再次學習。',
    '模型将被删除。你的点定仍会保留，可再次学习。',
  ],
} as const;
