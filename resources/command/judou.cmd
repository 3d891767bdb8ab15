@echo off
rem The `judou` command of an installed app: its own Electron, run as Node.
setlocal
set ELECTRON_RUN_AS_NODE=1
"%~dp0judou-app.exe" "%~dp0resources\app.asar\dist\judou.cjs" %*
