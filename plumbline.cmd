@echo off
rem Runs Plumbline on Windows: the plumbline.jar beside this file, or else a checkout's, built if it is missing.
setlocal

set "java=java"
if defined JAVA_HOME set "java=%JAVA_HOME:"=%\bin\java.exe"
if defined JAVA_HOME (if not exist "%java%" goto nojava) else (where /q java || goto nojava)

set "jar=%~dp0plumbline.jar"
if exist "%jar%" goto launch
set "jar=%~dp0target\plumbline.jar"
if exist "%jar%" goto launch
if not exist "%~dp0pom.xml" goto nojar
where /q mvn || goto nomaven
>&2 echo plumbline: building the jar
call mvn -B -q -f "%~dp0pom.xml" -Dquick -Dmaven.test.skip=true package <nul 1>&2
if errorlevel 1 goto nobuild

:launch
set "flags=-Xmx512m"
if "%~1"=="demo" set "flags=-Xmx48m -XX:TieredStopAtLevel=1"
if "%~1"=="run" set "flags=-Xmx48m -XX:TieredStopAtLevel=1 -XX:+ExitOnOutOfMemoryError"
"%java%" -XX:+UseSerialGC -XX:-UsePerfData -Xms8m %flags% %JAVA_OPTS% -jar "%jar%" %*
exit /b %errorlevel%

:nojava
>&2 echo plumbline: Java 17 or later is needed; install it, or correct JAVA_HOME
exit /b 1

:nojar
>&2 echo plumbline: plumbline.jar is missing; put it beside plumbline.cmd
exit /b 1

:nomaven
>&2 echo plumbline: Maven is needed to build the jar; install it, or put plumbline.jar beside plumbline.cmd
exit /b 1

:nobuild
>&2 echo plumbline: the build failed; it needs JDK 17 or later and, the first time, a network
exit /b 1
