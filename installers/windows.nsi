; The Windows installer, for one user and with no administrator. windows.py gives the ${VALUES}.
; The albums are in another folder, which nothing here names.

Target amd64-unicode
SetCompressor zlib
RequestExecutionLevel user
ManifestDPIAware true
AllowSkipFiles off

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh

!define NAME "Les familles"
!define REGISTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\familles"
!define PYTHON "$INSTDIR\python\pythonw.exe"
!define OPEN "-I -m collection.cli.icon"
!define ICON "python\Lib\site-packages\collection\desktop\icon.ico"

Name "${NAME}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\familles"
BrandingText "${NAME} ${VERSION}"

!define MUI_ICON "${APP}\${ICON}"
!define MUI_UNICON "${MUI_ICON}"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${PICTURE}"
!define MUI_WELCOMEPAGE_TITLE "${NAME}"
!define MUI_WELCOMEPAGE_TEXT "$(Welcome)"
!define MUI_FINISHPAGE_TITLE "$(Ready)"
!define MUI_FINISHPAGE_TEXT "$(Finished)"
!define MUI_FINISHPAGE_RUN "${PYTHON}"
!define MUI_FINISHPAGE_RUN_PARAMETERS "${OPEN}"
!define MUI_FINISHPAGE_RUN_TEXT "$(OpenNow)"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(Leaving)"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES

; Windows' own language chooses. The first is for any that is neither.
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE French

!macro Text name english french
  LangString ${name} ${LANG_ENGLISH} "${english}"
  LangString ${name} ${LANG_FRENCH} "${french}"
!macroend
!insertmacro Text Welcome \
  "This installs the album, the scanner and the game, for you alone. It needs neither the internet nor an administrator.$\n$\nIf you have albums already, they are kept.$\n$\nIt is free software: its licences are installed with it." \
  "Ce programme installe l'album, le scanner et le jeu, pour vous seulement. Il n'a besoin ni d'Internet ni d'un administrateur.$\n$\nSi vous avez déjà des albums, ils sont conservés.$\n$\nC'est un logiciel libre : ses licences sont installées avec lui."
!insertmacro Text Ready "It is ready" "C'est prêt"
!insertmacro Text Finished \
  "From now on, double-click “${NAME}” on the desktop, or find it in the Start menu." \
  "Désormais, double-cliquez sur « ${NAME} » sur le Bureau, ou cherchez-le dans le menu Démarrer."
!insertmacro Text OpenNow "Open it now" "Ouvrir le jeu maintenant"
!insertmacro Text Purpose "The album, the scanner and the game" "L'album, le scanner et le jeu"
!insertmacro Text Preparing "Preparing the first start…" "Préparation du premier lancement…"
!insertmacro Text Leaving \
  "This removes the program. Your albums are kept, and come back if you install it again." \
  "Le programme va être retiré. Vos albums sont conservés, et reviendront si vous le réinstallez."
!insertmacro Text InUse \
  "${NAME} is still running. Quit it, or restart the computer, then try again." \
  "Le jeu est encore ouvert. Quittez-le, ou redémarrez l'ordinateur, puis recommencez."
!insertmacro Text TooOld \
  "${NAME} needs Windows 10 or later." \
  "Ce jeu a besoin de Windows 10 ou d'une version plus récente."

; Stops the app, then removes the program and nothing else: the folder may be one that /D= chose.
!macro RemoveProgram
  ${If} ${FileExists} "$INSTDIR\python\Lib\site-packages\collection\*.*"
    ExecWait '"${PYTHON}" ${OPEN} --quit'
    ; A library that is in use cannot be opened for writing. One that has just quit needs a moment.
    StrCpy $1 0
    ${DoWhile} ${FileExists} "$INSTDIR\python\${LIBRARY}"
      ClearErrors
      FileOpen $0 "$INSTDIR\python\${LIBRARY}" a
      ${IfNot} ${Errors}
        FileClose $0
        ${Break}
      ${EndIf}
      IntOp $1 $1 + 1
      Sleep 250
      ${If} $1 > 40
      ${AndIf} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(InUse)" /SD IDCANCEL IDCANCEL`
        Abort "$(InUse)"
      ${EndIf}
    ${Loop}
    RMDir /r "$INSTDIR\python"
    RMDir /r "$INSTDIR\licences"
  ${EndIf}
!macroend

Function .onInit
  ${IfNot} ${AtLeastWin10}
    MessageBox MB_ICONSTOP "$(TooOld)" /SD IDOK
    Abort
  ${EndIf}
FunctionEnd

Section
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "${APP}\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"

  ; Python compiles each module when it first loads it: better now than at the first double-click.
  DetailPrint "$(Preparing)"
  SetDetailsPrint none
  ExecWait '"${PYTHON}" -I -c "import collection.cli.serve, collection.web.server"'
  CreateShortcut "$DESKTOP\${NAME}.lnk" "${PYTHON}" "${OPEN}" "$INSTDIR\${ICON}" 0 "" "" "$(Purpose)"
  CreateShortcut "$SMPROGRAMS\${NAME}.lnk" "${PYTHON}" "${OPEN}" "$INSTDIR\${ICON}" 0 "" "" "$(Purpose)"

  WriteRegStr HKCU "${REGISTRY}" DisplayName "${NAME}"
  WriteRegStr HKCU "${REGISTRY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${REGISTRY}" DisplayIcon "$INSTDIR\${ICON}"
  WriteRegStr HKCU "${REGISTRY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${REGISTRY}" EstimatedSize ${KILOBYTES}
  WriteRegDWORD HKCU "${REGISTRY}" NoModify 1
  WriteRegDWORD HKCU "${REGISTRY}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "$DESKTOP\${NAME}.lnk"
  Delete "$SMPROGRAMS\${NAME}.lnk"
  Delete "$INSTDIR\familles.exe"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  DeleteRegKey HKCU "${REGISTRY}"
SectionEnd
