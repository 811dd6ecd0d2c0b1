"""macOS: the .app, in a disk image."""

import shutil
import sys
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from product import DIST, FROZEN, ICONS, ID, MACHINE, MEDIA_TYPE, NAME, NOTICES, SUFFIX, VERSION

APP = FROZEN / f"{NAME}.app"
PROGRAM = APP / "Contents" / "MacOS" / "tablekeeper"
_TYPE = f"{ID}.campaign"
INFO = {
    "CFBundleDisplayName": NAME,
    "CFBundleVersion": VERSION,
    "LSApplicationCategoryType": "public.app-category.utilities",
    "LSMinimumSystemVersion": "14.0",  # Qt's wheels need it
    "NSHighResolutionCapable": True,
    "NSPrincipalClass": "NSApplication",
    "CFBundleDocumentTypes": [
        {
            "CFBundleTypeName": f"{NAME} campaign",
            "CFBundleTypeIconFile": "tablekeeper.icns",
            "CFBundleTypeRole": "Editor",
            "LSHandlerRank": "Owner",
            "LSItemContentTypes": [_TYPE],
        }
    ],
    "UTExportedTypeDeclarations": [
        {
            "UTTypeIdentifier": _TYPE,
            "UTTypeDescription": f"{NAME} campaign",
            "UTTypeConformsTo": ["public.data", "public.content"],
            "UTTypeTagSpecification": {
                "public.filename-extension": [SUFFIX.removeprefix(".")],
                "public.mime-type": [MEDIA_TYPE],
            },
        }
    ],
}


def check_tools() -> None:
    if not shutil.which("codesign"):
        sys.exit("The build needs Apple's tools. Get them with `xcode-select --install`.")


def package() -> Iterator[Path]:
    target = DIST / f"{NAME}-{VERSION}-macos-{MACHINE}.dmg"
    settings = {
        "files": [str(APP), str(NOTICES)],
        "symlinks": {"Applications": "/Applications"},
        "icon": str(ICONS / "tablekeeper.icns"),
        "window_rect": ((200, 200), (560, 420)),
        "icon_size": 96,
        "icon_locations": {
            APP.name: (150, 110),
            "Applications": (410, 110),
            NOTICES.name: (280, 270),
        },
    }
    import_module("dmgbuild").build_dmg(str(target), f"{NAME} {VERSION}", settings=settings)
    yield target
