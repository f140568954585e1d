@echo off
rem Double-click this on Windows. It fetches uv, a Python that every library has a wheel for, and the libraries: once.
setlocal
cd /d "%~dp0"
set "ENVIRONMENT=.venv-launcher"
set "PATH=%CD%\.uv;%USERPROFILE%\.local\bin;%PATH%"
if not defined SCOREKEEPER_PYTHON set "SCOREKEEPER_PYTHON=3.12"
if not exist pyproject.toml goto not_unpacked

fc /b pyproject.toml "%ENVIRONMENT%\installed" >nul 2>nul && goto start
echo Setting Scorekeeper up. This needs the internet, and takes a few minutes.
set "UV_UNMANAGED_INSTALL=%CD%\.uv"
where uv >nul 2>nul || powershell -NoProfile -ExecutionPolicy Bypass -Command "irm https://astral.sh/uv/install.ps1 | iex"
uv venv --quiet --clear --python "%SCOREKEEPER_PYTHON%" "%ENVIRONMENT%" || goto not_set_up
uv pip install --python "%ENVIRONMENT%" --only-binary :all: --editable . || goto not_set_up
copy /y /b pyproject.toml "%ENVIRONMENT%\installed" >nul

:start
echo Leave this window open while you play. If Windows asks about the network, allow it.
"%ENVIRONMENT%\Scripts\python.exe" -m scorekeeper serve %* && exit /b 0
echo Scorekeeper has stopped: see above for why.
goto give_up

:not_unpacked
echo Unpack the whole zip first: right-click it, and choose Extract All.
goto give_up

:not_set_up
echo Scorekeeper could not be set up. Check the internet connection, and try again.

:give_up
pause
exit /b 1
