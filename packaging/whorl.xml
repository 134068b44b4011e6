<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-whorl">
    <comment>Whorl document</comment>
    <icon name="whorl"/>
    <glob pattern="*.whorl"/>
    <magic priority="50">
      <match type="string" offset="0" value="\x89WHORL\r\n"/>
    </magic>
  </mime-type>
</mime-info>
