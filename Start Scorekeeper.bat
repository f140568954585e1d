@echo off
rem Double-click this on Windows. It fetches uv, a Python that every library has a wheel for, and the libraries: once.
setlocal
cd /d "%~dp0"
set "ENVIRONMENT=.venv-launcher"
set "PATH=%CD%\.uv;%USERPROFILE%\.local\bin;%PATH%"
rem The processor is named so that uv passes over a 32-bit Python, and takes the same one on ARM.
if not defined SCOREKEEPER_PYTHON set "SCOREKEEPER_PYTHON=cpython-3.12-windows-x86_64-none"
if not exist pyproject.toml goto not_unpacked
rem Only a 64-bit Windows sets this variable, and those before Windows 10 call themselves 5 or 6.
if not defined ProgramW6432 goto too_old
ver | findstr /r /c:" [56]\.[0-9]\." >nul && goto too_old

fc /b pyproject.toml "%ENVIRONMENT%\pyproject.toml" >nul 2>nul || goto set_up
fc /b requirements\run.txt "%ENVIRONMENT%\run.txt" >nul 2>nul && goto start

:set_up
echo Setting Scorekeeper up. This needs the internet, and takes a few minutes.
set "UV_UNMANAGED_INSTALL=%CD%\.uv"
where uv >nul 2>nul || powershell -NoProfile -ExecutionPolicy Bypass -Command "irm https://astral.sh/uv/install.ps1 | iex"
uv venv --quiet --clear --python "%SCOREKEEPER_PYTHON%" "%ENVIRONMENT%" || goto not_set_up
uv pip install --python "%ENVIRONMENT%" --only-binary :all: -r requirements\run.txt --editable . || goto not_set_up
copy /y /b pyproject.toml "%ENVIRONMENT%" >nul
copy /y /b requirements\run.txt "%ENVIRONMENT%" >nul

:start
echo Leave this window open while you play. If Windows asks about the network, allow it.
"%ENVIRONMENT%\Scripts\python.exe" -m scorekeeper serve %* && exit /b 0
echo Scorekeeper has stopped: see above for why.
goto give_up

:not_unpacked
echo Unpack the whole zip first: right-click it, and choose Extract All.
goto give_up

:too_old
echo Scorekeeper needs a 64-bit Windows 10 or later, and this Windows is 32-bit or older.
goto give_up

:not_set_up
echo Scorekeeper could not be set up. Check the internet connection, and try again.

:give_up
pause
exit /b 1
