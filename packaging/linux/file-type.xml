<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="$mime_type">
    <comment>Encounter</comment>
    <sub-class-of type="application/json"/>
    <glob pattern="*$extension"/>
  </mime-type>
</mime-info>
