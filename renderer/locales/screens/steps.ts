/** The editor's steps, its menus and its first lesson. */
export const steps = {
  Steps: ['步驟', '步骤'],
  Punctuation: ['標點', '标点'],
  Collation: ['校勘', '校勘'],
  'Hand in': ['交稿', '交稿'],
  'Tools: {0}': ['{0}工具', '{0}工具'],
  More: ['更多', '更多'],
  'Reading view': ['閱讀模式', '阅读模式'],
  'Back to editing': ['返回編輯', '返回编辑'],
  'Edit here': ['在此編輯', '在此编辑'],
  'Vertical text': ['直排', '竖排'],
  'Shade the doubts of every pass': ['標出各輪的全部疑處', '标出各轮的全部疑处'],
  'Compare punctuation': ['比對標點', '比对标点'],
  'Variant readings': ['異文', '异文'],
  'Suggested, and no doubt of this pass': ['建議的標點，本輪無疑', '建议的标点，本轮无疑'],
  'Suggest names for this book': ['為本書建議專名線', '为本书建议专名线'],
  'To underline a name yourself, select it and press U.': [
    '自行加專名線：選取文字後按 U。',
    '自行加专名线：选取文字后按 U。',
  ],

  'Also underline the names that are only suggested': [
    '尚未確認的專名也加專名線',
    '尚未确认的专名也加专名线',
  ],

  'At the cursor': ['游標處', '光标处'],
  'Copy the selection': ['複製所選', '复制所选'],
  'Move {0}': ['移動 {0}', '移动 {0}'],
  'Move its start': ['移動起點', '移动起点'],
  'Move its end': ['移動終點', '移动终点'],
  Backward: ['前移', '前移'],
  Forward: ['後移', '后移'],
  'Accept the name {0}': ['接受專名「{0}」', '接受专名“{0}”'],
  'This paragraph': ['本段', '本段'],
  Layer: ['層次', '层次'],

  Help: ['說明', '帮助'],
  'Help: the guide': ['說明：使用指南', '帮助：使用指南'],
  Contents: ['目錄', '目录'],
  'First steps': ['入門提示', '入门提示'],
  'Got it': ['知道了', '知道了'],
  Fix: ['改正', '改正'],
  'Blue marks are suggested, and amber is a doubt. N goes to the next.': [
    '藍色是建議的標點，黃底是疑處。按 N 跳到下一處。',
    '蓝色是建议的标点，黄底是疑处。按 N 跳到下一处。',
  ],
  'Space accepts and goes on, and Enter takes the whole sentence.': [
    '按空白鍵接受並前進，按 Enter 接受全句。',
    '按空格键接受并前进，按 Enter 接受全句。',
  ],
  'Type the right mark, or X to delete one. A right click offers the rest.': [
    '直接鍵入正確的標點，或按 X 刪除。其餘操作按滑鼠右鍵。',
    '直接键入正确的标点，或按 X 删除。其余操作按鼠标右键。',
  ],
  'Your work saves itself. Hand in checks the book, and writes it for Word.': [
    '所作改動隨時存檔。到「交稿」檢查全書，匯出 Word 檔。',
    '所作改动随时保存。到“交稿”检查全书，导出 Word 文件。',
  ],
} as const;
