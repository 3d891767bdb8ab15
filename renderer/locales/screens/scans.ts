export const scans = {
  'Recognise a scan…': ['辨識書影…', '识别书影…'],
  'A PDF, or images of the pages. Nothing leaves this computer.': [
    'PDF 或各頁的圖片均可。一切都不會離開這部電腦。',
    'PDF 或各页的图片均可。一切都不会离开这台电脑。',
  ],
  'Choose a PDF or images…': ['選擇 PDF 或圖片…', '选择 PDF 或图片…'],
  'Choose a folder of images…': ['選擇圖片資料夾…', '选择图片文件夹…'],
  'There is no PDF or image among these files.': [
    '這些檔案中沒有 PDF 或圖片。',
    '这些文件中没有 PDF 或图片。',
  ],
  'Choose its folder…': ['選擇資料夾…', '选择文件夹…'],
  'A PDF or images are recognised first.': ['PDF 或圖片會先行辨識。', 'PDF 或图片会先行识别。'],
  'Opening the scan': ['正在開啟書影', '正在打开书影'],
  Pages: ['頁次', '页次'],
  'First page': ['起始頁', '起始页'],
  'Last page': ['結束頁', '结束页'],
  'of {0}': ['共 {0} 頁', '共 {0} 页'],
  'A page takes a few seconds. If you stop, the pages that were read are kept.': [
    '每頁約需數秒。中途停止，已辨識的頁仍會保留。',
    '每页约需数秒。中途停止，已识别的页仍会保留。',
  ],
  'Pages already read, which are not read again: {0}.': [
    '已辨識 {0} 頁，不再重做。',
    '已识别 {0} 页，不再重做。',
  ],
  'Judou lacks the networks that read images. A PDF with a text layer needs none.': [
    '尚無辨識圖片所需的模型。帶文字層的 PDF 不需要模型。',
    '尚无识别图片所需的模型。带文字层的 PDF 不需要模型。',
  ],
  'Download inference.onnx and inference.yml from each address, into two folders side by side. Then choose the folder that holds both.':
    [
      '請從下列兩處各下載 inference.onnx 與 inference.yml，分放在並列的兩個資料夾中，再選擇其上一層資料夾。',
      '请从下列两处各下载 inference.onnx 与 inference.yml，分放在并列的两个文件夹中，再选择其上一层文件夹。',
    ],
  'Choose the networks’ folder…': ['選擇辨識模型的資料夾…', '选择识别模型的文件夹…'],
  'The folder holds no network.': ['此資料夾中沒有辨識模型。', '此文件夹中没有识别模型。'],
  'Copying the networks': ['正在複製辨識模型', '正在复制识别模型'],
  '“{0}” already has this scan.': ['《{0}》已有此書影。', '《{0}》已有此书影。'],
  'Open that book': ['開啟該書', '打开该书'],
  Recognise: ['開始辨識', '开始识别'],
  Recognising: ['正在辨識', '正在识别'],
  'Pages that were not read, or not well: {0}. They are listed under the scan.': [
    '有 {0} 頁未能辨識或不甚可靠，已列在書影下方。',
    '有 {0} 页未能识别或不甚可靠，已列在书影下方。',
  ],
  'These pages of the witness were not read, or not well: {0}.': [
    '校本下列各頁未能辨識或不甚可靠：{0}。',
    '校本下列各页未能识别或不甚可靠：{0}。',
  ],
  'Recognised so far: {0} of {1} pages.': [
    '共 {1} 頁，已辨識 {0} 頁。',
    '共 {1} 页，已识别 {0} 页。',
  ],
  'To go on, add it again as a witness of “{0}”.': [
    '在《{0}》中再次加為校本，即可繼續。',
    '在《{0}》中再次加为校本，即可继续。',
  ],
  'Go on recognising…': ['繼續辨識…', '继续识别…'],

  Proofreading: ['校字', '校字'],
  'N goes to the next doubtful character. A click on the scan selects any other.': [
    '按 N 到下一個疑字；在書影上點選，可校任何一字。',
    '按 N 到下一个疑字；在书影上点选，可校任何一字。',
  ],
  'No doubtful character is left. M goes on to the breaks.': [
    '疑字已校完。按 M 接著審斷句。',
    '疑字已校完。按 M 接着审断句。',
  ],
  'The character on page {0}': ['第 {0} 頁上的字形', '第 {0} 页上的字形'],
  'Keep the □': ['保留 □', '保留 □'],
  'Take alternative {0}': ['改用候選字 {0}', '改用候选字 {0}'],
  'Type the character…': ['輸入正字…', '输入正字…'],
  'What the page has in place of {0}': ['「{0}」字，書影實作', '“{0}”字，书影实作'],
  'Correct it': ['改正', '改正'],
  'No character here': ['此處無字', '此处无字'],
  '{0} is doubtful here too. Is it {1}?': [
    '下列各處的「{0}」也有疑問，是否都作「{1}」？',
    '下列各处的“{0}”也有疑问，是否都作“{1}”？',
  ],
  'A doubtful character of the scan': ['辨識存疑的字', '识别存疑的字'],

  'Link a PDF or images…': ['連結 PDF 或圖片…', '链接 PDF 或图片…'],
  'This book was read from a scan. Link it, to see each character.': [
    '本書由書影辨識而來。連結書影，即可逐字對看。',
    '本书由书影识别而来。链接书影，即可逐字对看。',
  ],
  '“{0}” is no longer where it was. Where is the scan now?': [
    '「{0}」已不在原處。請重新指定書影。',
    '“{0}”已不在原处。请重新指定书影。',
  ],
  'Your text and your work do not depend on it.': [
    '正文與已做的點校都不受影響。',
    '正文与已做的点校都不受影响。',
  ],
  'Next page': ['下一頁', '下一页'],
  'Previous page': ['上一頁', '上一页'],
  'Zoom in': ['放大書影', '放大书影'],
  'Zoom out': ['縮小書影', '缩小书影'],
  'Set aside': ['未錄入', '未录入'],
  'Fold (版心)': ['版心', '版心'],
  Margin: ['欄外', '栏外'],
  'Put into the text': ['補入正文', '补入正文'],
  'Pages to check ({0})': ['待查的頁（{0}）', '待查的页（{0}）'],
  'It could not be read: {0}': ['未能辨識：{0}', '未能识别：{0}'],
  'The image is too small to be read well.': ['圖像太小，辨識不可靠。', '图像太小，识别不可靠。'],
  'It looks like a table, and its text may be out of order.': [
    '此頁似為表格，文字次序可能有誤。',
    '此页似为表格，文字次序可能有误。',
  ],
  'It looks like a picture.': ['此頁似為圖畫。', '此页似为图画。'],
  'Words in its margin were set aside.': ['欄外有字，未錄入。', '栏外有字，未录入。'],
} as const;
