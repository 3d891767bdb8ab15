export const reading = {
  '{0}: it is TeX, which Judou does not read; save its text as a text file': [
    '{0}：這是 TeX 檔，句讀無法讀取；請將正文另存為純文字檔',
    '{0}：这是 TeX 文件，句读无法读取；请将正文另存为纯文本文件',
  ],
  'some Han characters of the source are not its text, and are left out: {0}': [
    '原檔中有些漢字不屬正文，未予收入：{0}',
    '原文件中有些汉字不属正文，未予收入：{0}',
  ],
  '{0}, {1}': ['{0}，{1}', '{0}，{1}'],
  '{0} in headers': ['檔頭 {0} 字', '文件头 {0} 字'],
  '{0} in its apparatus or comments': ['校記或批註 {0} 字', '校记或批注 {0} 字'],
  '{0} in phonetic guides': ['注音 {0} 字', '注音 {0} 字'],
  '{0} marked as deleted': ['已標為刪除 {0} 字', '已标为删除 {0} 字'],
  '{0} in hidden text': ['隱藏文字 {0} 字', '隐藏文字 {0} 字'],
  '{0} in navigation': ['導覽 {0} 字', '导航 {0} 字'],
  '{0} in code': ['程式碼 {0} 字', '代码 {0} 字'],
  '{0} inside markup': ['標記之內 {0} 字', '标记之内 {0} 字'],
  '{0} in other fields': ['其他欄位 {0} 字', '其他字段 {0} 字'],
  '{0}: its elements are nested more than {1} deep': [
    '{0}：元素的巢狀層數超過 {1}',
    '{0}：元素的嵌套层数超过 {1}',
  ],
  '{0}: the file is damaged: it lacks {1}': [
    '{0}：檔案已損壞，缺少 {1}',
    '{0}：文件已损坏，缺少 {1}',
  ],
  '{0}: the text could be {1}, or the file is binary; name its encoding, or save it as UTF-8': [
    '{0}：編碼可能是 {1}，也可能不是文本；請指定編碼，或另存為 UTF-8',
    '{0}：编码可能是 {1}，也可能不是文本；请指定编码，或另存为 UTF-8',
  ],
  '{0} or {1}': ['{0} 或 {1}', '{0} 或 {1}'],
  '{0}: there is no encoding called {1}': ['{0}：沒有名為 {1} 的編碼', '{0}：没有名为 {1} 的编码'],
  '{0}: the file is binary, or is text in an encoding other than {1}': [
    '{0}：這不是文本，或編碼不是 {1}',
    '{0}：这不是文本，或编码不是 {1}',
  ],
  '{0}: line {1} is not valid {2}; the file is damaged, binary or in another encoding': [
    '{0}：第 {1} 行不是有效的 {2}；檔案可能已損壞、不是文本，或用了別的編碼',
    '{0}：第 {1} 行不是有效的 {2}；文件可能已损坏、不是文本，或用了别的编码',
  ],
  '{0}: the EPUB is encrypted': ['{0}：這個 EPUB 已加密', '{0}：这个 EPUB 已加密'],
  '{0}: the XML is not TEI: its root is <{1}>': [
    '{0}：這個 XML 不是 TEI，其根元素是 <{1}>',
    '{0}：这个 XML 不是 TEI，其根元素是 <{1}>',
  ],
  '{0}: it is a zip archive but not a Word document, a workbook or an EPUB': [
    '{0}：這是 zip 壓縮檔，但不是 Word 文件、Excel 活頁簿或 EPUB',
    '{0}：这是 zip 压缩包，但不是 Word 文档、Excel 工作簿或 EPUB',
  ],
  'Word document': ['Word 文件', 'Word 文档'],
  '{0}: line {1} is not JSON ({2})': [
    '{0}：第 {1} 行不是 JSON（{2}）',
    '{0}：第 {1} 行不是 JSON（{2}）',
  ],
  '{0}: it has no field "{1}"; it has {2}': [
    '{0}：沒有「{1}」欄位；現有欄位：{2}',
    '{0}：没有“{1}”字段；现有字段：{2}',
  ],
  '{0}: a paragraph has more than {1} brackets and other signs of Markdown': [
    '{0}：有一段的括號等 Markdown 符號超過 {1} 個',
    '{0}：有一段的括号等 Markdown 符号超过 {1} 个',
  ],
  '{0}: line {1} is not a JSON object': [
    '{0}：第 {1} 行不是 JSON 物件',
    '{0}：第 {1} 行不是 JSON 对象',
  ],
  '{0}: malformed CSV: {1}': ['{0}：CSV 格式有誤（{1}）', '{0}：CSV 格式有误（{1}）'],
  '{0}: malformed CSV: row {1} has a stray quote': [
    '{0}：CSV 格式有誤，第 {1} 筆有多餘的引號',
    '{0}：CSV 格式有误，第 {1} 条有多余的引号',
  ],
  '{0}: row {1} has {2} fields, and the header has {3}': [
    '{0}：第 {1} 筆有 {2} 個欄位，表頭卻有 {3} 個',
    '{0}：第 {1} 条有 {2} 个字段，表头却有 {3} 个',
  ],
  '{0}: row {1} has no field "{2}"; it has {3}': [
    '{0}：第 {1} 筆沒有「{2}」欄位；現有欄位：{3}',
    '{0}：第 {1} 条没有“{2}”字段；现有字段：{3}',
  ],
  '{0}: line {1}: malformed wikitext: {2} is never closed': [
    '{0}：第 {1} 行的維基語法有誤，{2} 沒有閉合',
    '{0}：第 {1} 行的维基语法有误，{2} 没有闭合',
  ],
  '{0}: line {1}, column {2}: malformed XML: {3}': [
    '{0}：第 {1} 行第 {2} 字的 XML 格式有誤（{3}）',
    '{0}：第 {1} 行第 {2} 字的 XML 格式有误（{3}）',
  ],
  '{0}: it is a PDF; save or recognise its text as a text file first': [
    '{0}：這是 PDF，請先將其中的文字另存或辨識為純文字',
    '{0}：这是 PDF，请先将其中的文字另存或识别为纯文本',
  ],
  '{0}: it is an image; recognise its text as a text file first': [
    '{0}：這是圖片，請先將其中的文字辨識為純文字',
    '{0}：这是图片，请先将其中的文字识别为纯文本',
  ],
  '{0}: it is an encrypted or old-format Office file; save it as .docx or .xlsx without a password':
    [
      '{0}：這是加密或舊格式的 Office 檔案，請另存為不設密碼的 .docx 或 .xlsx',
      '{0}：这是加密或旧格式的 Office 文件，请另存为不设密码的 .docx 或 .xlsx',
    ],
  '{0}: it is RTF; save it as .docx or text': [
    '{0}：這是 RTF，請另存為 .docx 或純文字',
    '{0}：这是 RTF，请另存为 .docx 或纯文本',
  ],
  '{0}: the file is {1}, and the limit is {2}': [
    '{0}：檔案有 {1}，上限是 {2}',
    '{0}：文件有 {1}，上限是 {2}',
  ],
  '{0}: the file is empty': ['{0}：檔案是空的', '{0}：文件是空的'],
  '{0}: it has more than {1} marks in a row': [
    '{0}：連續的標點超過 {1} 個',
    '{0}：连续的标点超过 {1} 个',
  ],
  '{0}: it is nested too deeply to be read': [
    '{0}：巢狀層數過多，無法讀取',
    '{0}：嵌套层数过多，无法读取',
  ],
  '{0}: the file is empty but for white space': ['{0}：檔案裡只有空白', '{0}：文件里只有空白'],
  '{0}: the text has no Han characters': ['{0}：文本中沒有漢字', '{0}：文本中没有汉字'],
  '{0}: {1} cannot hold the character {2} (U+{3})': [
    '{0}：{1} 編碼沒有「{2}」字（U+{3}）',
    '{0}：{1} 编码没有“{2}”字（U+{3}）',
  ],
  '{0}: the {1} is damaged ({2})': ['{0}：{1}已損壞（{2}）', '{0}：{1}已损坏（{2}）'],
  '{0}: it unpacks to {1}, and the limit is {2}': [
    '{0}：解壓後有 {1}，上限是 {2}',
    '{0}：解压后有 {1}，上限是 {2}',
  ],
  '{0}: it was not exported from this book': [
    '{0}：這個 Word 檔不是從這部書匯出的',
    '{0}：这个 Word 文件不是从这部书导出的',
  ],
  '{0}: its record of what was exported is damaged': [
    '{0}：檔內的匯出記錄已損壞',
    '{0}：文件内的导出记录已损坏',
  ],
  '{0} has no record of what was exported, so only tracked changes and comments are read. Compare finds the rest.':
    [
      '{0} 沒有匯出記錄，只能讀取追蹤修訂和批注。其餘改動請用「比對標點」查找。',
      '{0} 没有导出记录，只能读取修订和批注。其余改动请用“比对标点”查找。',
    ],
} as const;
