/** Batches, and the files of a book. */
export const batch = {
  'Replace the files that were left alone…': ['取代保留未動的檔案…', '替换保留未动的文件…'],
  'Replace these files?': ['要取代這些檔案嗎？', '要替换这些文件吗？'],
  'Replace them': ['全部取代', '全部替换'],
  'They are in {0}. Any changes made to them by hand will be lost.': [
    '它們在 {0} 中。其中的手工修改都會失去。',
    '它们在 {0} 中。其中的手工修改都会丢失。',
  ],
  'Encoding of {0}': ['{0} 的編碼', '{0} 的编码'],
  'On the command line': ['在命令列中', '在命令行中'],
  'Choose the folder with the button beside “Folder of texts”.': [
    '請用「文本資料夾」旁的按鈕選擇資料夾。',
    '请用“文本文件夹”旁的按钮选择文件夹。',
  ],
} as const;
