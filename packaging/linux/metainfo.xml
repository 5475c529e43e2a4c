<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>$app_id</id>
  <name>$name</name>
  <summary>$summary</summary>
  <!-- AppStream requires this. It covers this description, not the program. -->
  <metadata_license>CC0-1.0</metadata_license>
  <description>
    <p>
      An encounter tracker for game masters of Death World and Worlds Awakening. It keeps
      initiative, resolves each attack with rolled or typed dice, explains the arithmetic, undoes
      any mistake and picks up where it was after a crash.
    </p>
    <p>
      Before the game it keeps a library of creatures, imports and prints stat blocks, and
      simulates an encounter to show the odds. It never uses the network.
    </p>
  </description>
  <launchable type="desktop-id">$program.desktop</launchable>
  <provides>
    <binary>$program</binary>
    <mediatype>$mime_type</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="$version" date="$date"/>
  </releases>
</component>
