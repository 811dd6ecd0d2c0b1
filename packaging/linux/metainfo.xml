<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>@@ID</id>
  <name>Tablekeeper</name>
  <summary>@@SUMMARY</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <description>
    <p>
      Tablekeeper keeps a campaign's characters, gear, clocks and missions, runs the game night,
      and prints cards. It works offline, saves every change at once, and can undo any of them.
    </p>
    <ul>
      <li>Sheets and rolls for several games, with exact odds</li>
      <li>A player screen that shows no secrets</li>
      <li>Import of spreadsheets, notes and stat blocks</li>
    </ul>
  </description>
  <launchable type="desktop-id">tablekeeper.desktop</launchable>
  <provides>
    <binary>tablekeeper</binary>
    <mediatype>@@MEDIA_TYPE</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="@@VERSION" date="@@DATE"/>
  </releases>
</component>
