<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="@@MEDIA_TYPE">
    <comment>Tablekeeper campaign</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="tablekeeper"/>
    <glob pattern="*@@SUFFIX"/>
  </mime-type>
</mime-info>
