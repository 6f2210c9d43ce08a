<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-multiling">
    <comment>MultiLing Annotator project</comment>
    <icon name="multiling-annotator"/>
    <glob pattern="*.multiling"/>
  </mime-type>
</mime-info>
