; Installs for one user, so it needs no administrator. windows_setup.py fills in the blanks.
Unicode true
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh
!include x64.nsh

!define CLASSES "Software\Classes"
!define TYPE "Tablekeeper.Campaign"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\Tablekeeper"
!define WINDOWED "$INSTDIR\tablekeeperw.exe"

Name "Tablekeeper"
BrandingText "Tablekeeper @@VERSION"
OutFile "@@TARGET"
InstallDir "$LOCALAPPDATA\Programs\Tablekeeper"
InstallDirRegKey HKCU "${LISTING}" "InstallLocation"

VIProductVersion "@@NUMBERS"
VIAddVersionKey "ProductName" "Tablekeeper"
VIAddVersionKey "ProductVersion" "@@VERSION"
VIAddVersionKey "FileVersion" "@@VERSION"
VIAddVersionKey "FileDescription" "Tablekeeper Setup"
VIAddVersionKey "LegalCopyright" "The Tablekeeper maintainers"

!define MUI_ICON "@@ICON"
!define MUI_UNICON "@@ICON"
!define MUI_WELCOMEPAGE_TEXT "This installs Tablekeeper @@VERSION for you alone, and needs no \
  administrator.$\r$\n$\r$\nAn earlier version is replaced. Your campaigns, backups and settings \
  stay as they are."
!define MUI_FINISHPAGE_RUN "${WINDOWED}"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the program. Your campaigns, backups and \
  settings stay as they are."
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE "English"

; A program that is running cannot be opened for writing.
!macro WaitUntilClosed program
  ${DoWhile} ${FileExists} "${program}"
    ClearErrors
    FileOpen $0 "${program}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL "Close Tablekeeper first." /SD IDCANCEL IDRETRY`
      Abort "Tablekeeper is open, so nothing was changed."
    ${EndIf}
  ${Loop}
!macroend

; Only what we put there: a campaign that was saved beside the program stays.
!macro RemoveProgram
  !insertmacro WaitUntilClosed "${WINDOWED}"
  !insertmacro WaitUntilClosed "$INSTDIR\tablekeeper.exe"
  ${If} ${FileExists} "$INSTDIR\_internal\tablekeeper\*.*"
    RMDir /r "$INSTDIR\_internal"
  ${EndIf}
  Delete "${WINDOWED}"
  Delete "$INSTDIR\tablekeeper.exe"
  Delete "$INSTDIR\THIRD-PARTY-NOTICES.txt"
!macroend

!macro TellExplorer
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)" ; file types have changed
!macroend

Function .onInit
  ${IfNot} ${AtLeastWin10}
  ${OrIfNot} ${RunningX64}
    MessageBox MB_ICONSTOP "Tablekeeper needs 64-bit Windows 10 or newer." /SD IDOK
    Abort
  ${EndIf}
FunctionEnd

Section
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "@@FOLDER\*"
  File "@@NOTICES"
  WriteUninstaller "$INSTDIR\uninstall.exe"

  SetOutPath "$PROFILE" ; where the shortcuts start
  CreateShortcut "$SMPROGRAMS\Tablekeeper.lnk" "${WINDOWED}"
  CreateShortcut "$SMPROGRAMS\Tablekeeper commands.lnk" "$SYSDIR\cmd.exe" \
    '/k set "PATH=$INSTDIR;%PATH%" && tablekeeper --help'

  WriteRegStr HKCU "${CLASSES}\@@SUFFIX" "" "${TYPE}"
  WriteRegStr HKCU "${CLASSES}\${TYPE}" "" "Tablekeeper campaign"
  WriteRegStr HKCU "${CLASSES}\${TYPE}\DefaultIcon" "" "${WINDOWED},0"
  WriteRegStr HKCU "${CLASSES}\${TYPE}\shell\open\command" "" '"${WINDOWED}" "%1"'
  !insertmacro TellExplorer

  WriteRegStr HKCU "${LISTING}" "DisplayName" "Tablekeeper"
  WriteRegStr HKCU "${LISTING}" "DisplayVersion" "@@VERSION"
  WriteRegStr HKCU "${LISTING}" "DisplayIcon" "${WINDOWED}"
  WriteRegStr HKCU "${LISTING}" "InstallLocation" "$INSTDIR"
  WriteRegStr HKCU "${LISTING}" "UninstallString" '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${LISTING}" "QuietUninstallString" '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${LISTING}" "EstimatedSize" @@SIZE
  WriteRegDWORD HKCU "${LISTING}" "NoModify" 1
  WriteRegDWORD HKCU "${LISTING}" "NoRepair" 1
SectionEnd

Section "Uninstall"
  !insertmacro RemoveProgram
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Tablekeeper.lnk"
  Delete "$SMPROGRAMS\Tablekeeper commands.lnk"

  ReadRegStr $0 HKCU "${CLASSES}\@@SUFFIX" ""
  ${If} $0 == "${TYPE}"
    DeleteRegKey HKCU "${CLASSES}\@@SUFFIX"
  ${EndIf}
  DeleteRegKey HKCU "${CLASSES}\${TYPE}"
  DeleteRegKey HKCU "${LISTING}"
  !insertmacro TellExplorer
SectionEnd
