export const proofreading = {
  'the scan must be chosen again': ['請重新選擇書影', '请重新选择书影'],
  'these pages are images, so Judou needs the two networks first': [
    '這些頁是圖片，須先備妥兩個辨識模型',
    '这些页是图片，须先备妥两个识别模型',
  ],
  '{0}: its pages are 1 to {1}': ['{0}：頁次須在 1 至 {1} 之間', '{0}：页次须在 1 至 {1} 之间'],
  '{0}: it has {1} pages, and the scan that this book was read from has {2}': [
    '{0}：共 {1} 頁，而本書所據的書影有 {2} 頁',
    '{0}：共 {1} 页，而本书所据的书影有 {2} 页',
  ],
  'page {0}: the column cannot be put back where an emendation stands; add its words to that': [
    '第 {0} 頁：此處已有校改，無法補入這一行；請把文字加進該條校改',
    '第 {0} 页：此处已有校改，无法补入这一行；请把文字加进该条校改',
  ],
} as const;
