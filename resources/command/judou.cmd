@echo off
rem The `judou` command of an installed app: its own Electron, run as Node.
setlocal
rem That writes bytes to the console, so it must know their code page. Changing it would clear the screen.
for /f "tokens=*" %%p in ('%SystemRoot%\System32\chcp.com ^<nul') do set "JUDOU_CODE_PAGE=%%p"
set ELECTRON_RUN_AS_NODE=1
"%~dp0judou-app.exe" "%~dp0resources\app.asar\dist\judou.cjs" %*
