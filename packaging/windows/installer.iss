; The Windows installer, for Inno Setup 6. packaging/build.py defines Version and Frozen.

#define Name "MultiLing Annotator"
#define Program "{app}\multiling-annotator.exe"
#define FileType "MultiLingAnnotator.Project"

[Setup]
AppId=org.multiling.annotator
AppName={#Name}
AppVersion={#Version}
DefaultDirName={autopf}\{#Name}
DisableProgramGroupPage=yes
; Volunteers often have no administrator's password.
PrivilegesRequired=lowest
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
ChangesAssociations=yes
UninstallDisplayIcon={#Program}
SolidCompression=yes
WizardStyle=modern

[InstallDelete]
; An older version's libraries must not mix with the new ones.
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "{#Frozen}\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\{#Name}"; Filename: "{#Program}"

[Registry]
Root: HKA; Subkey: "Software\Classes\.multiling"; ValueType: string; ValueData: "{#FileType}"; Flags: uninsdeletevalue
Root: HKA; Subkey: "Software\Classes\{#FileType}"; ValueType: string; ValueData: "{#Name} project"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\{#FileType}\DefaultIcon"; ValueType: string; ValueData: "{#Program},0"
Root: HKA; Subkey: "Software\Classes\{#FileType}\shell\open\command"; ValueType: string; ValueData: """{#Program}"" ""%1"""

[Run]
Filename: "{#Program}"; Description: "Open {#Name}"; Flags: nowait postinstall skipifsilent
