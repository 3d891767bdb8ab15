/** The files of a scan, and the networks that read them. */
export const scanFiles = {
  '{0}: the image is {1} × {2} pixels, and the limit is {3} megapixels': [
    '{0}：影像有 {1} × {2} 像素，上限是 {3} 百萬像素',
    '{0}：图像有 {1} × {2} 像素，上限是 {3} 百万像素',
  ],
  '{0}: it is a DjVu file; export it as a PDF first': [
    '{0}：這是 DjVu 檔，請先轉存為 PDF',
    '{0}：这是 DjVu 文件，请先转存为 PDF',
  ],
  '{0}: it is not a PDF, nor an image in a format such as PNG, JPEG or TIFF': [
    '{0}：這不是 PDF，也不是 PNG、JPEG、TIFF 等格式的影像',
    '{0}：这不是 PDF，也不是 PNG、JPEG、TIFF 等格式的图像',
  ],
  '{0}: the image is damaged or cut short ({1})': [
    '{0}：影像已損壞或不完整（{1}）',
    '{0}：图像已损坏或不完整（{1}）',
  ],
  '{0}: the PDF is locked with a password; save a copy without one': [
    '{0}：這個 PDF 設有密碼，請另存一份不設密碼的',
    '{0}：这个 PDF 设有密码，请另存一份不设密码的',
  ],
  '{0}: the PDF is damaged or cut short': ['{0}：PDF 已損壞或不完整', '{0}：PDF 已损坏或不完整'],
  '{0}: its image is damaged': ['{0}：這一頁的影像已損壞', '{0}：这一页的图像已损坏'],
  '{0}: the page is missing or damaged': ['{0}：這一頁不存在或已損壞', '{0}：这一页不存在或已损坏'],
  '{0}: the folder has no PDFs or images': [
    '{0}：資料夾裡沒有 PDF 或影像',
    '{0}：文件夹里没有 PDF 或图像',
  ],
  '{0}: this part of the model is damaged ({1})': [
    '{0}：模型的這個檔案已損壞（{1}）',
    '{0}：模型的这个文件已损坏（{1}）',
  ],
  '{0}: it lacks a network for reading scans; it needs a folder for each of {1} and {2}, with their inference.onnx and inference.yml':
    [
      '{0}：辨識書影的模型不全；{1} 與 {2} 須各有一個資料夾，內含其 inference.onnx 與 inference.yml',
      '{0}：识别书影的模型不全；{1} 与 {2} 须各有一个文件夹，内含其 inference.onnx 与 inference.yml',
    ],
  'reading scans needs two networks; download inference.onnx and inference.yml from each of {1} and {2}, into two folders in {0}':
    [
      '辨識書影需要兩個模型；請從 {1} 與 {2} 各下載 inference.onnx 與 inference.yml，分別放進 {0} 之下的兩個資料夾',
      '识别书影需要两个模型；请从 {1} 与 {2} 各下载 inference.onnx 与 inference.yml，分别放进 {0} 之下的两个文件夹',
    ],
  '{0}: the network does not fit its list of characters': [
    '{0}：模型與它的字表不符',
    '{0}：模型与它的字表不符',
  ],
} as const;
