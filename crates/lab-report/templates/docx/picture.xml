{#- A photo that was taken sideways is turned here. Its size is then that before the turn. -#}
{%- set is_sideways = turn.degrees % 180 != 0 %}
{%- set cx, cy = (height, width) if is_sideways else (width, height) %}
{%- set across, down = (width - cx) // 2, (height - cy) // 2 -%}
<w:r><w:drawing><wp:inline xmlns:wp="http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing"
  xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"
  xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main"
  xmlns:pic="http://schemas.openxmlformats.org/drawingml/2006/picture">
  <wp:extent cx="{{ cx }}" cy="{{ cy }}"/><wp:effectExtent l="{{ across }}" t="{{ down }}" r="{{ across }}" b="{{ down }}"/>
  <wp:docPr id="{{ id }}" name="{{ name }}" descr="{{ description }}"/>
  <a:graphic><a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/picture"><pic:pic>
    <pic:nvPicPr><pic:cNvPr id="0" name="{{ name }}"/><pic:cNvPicPr/></pic:nvPicPr>
    <pic:blipFill><a:blip r:embed="{{ name }}"/><a:stretch><a:fillRect/></a:stretch></pic:blipFill>
    <pic:spPr><a:xfrm{% if turn.degrees %} rot="{{ 60000 * turn.degrees }}"{% endif %}{% if turn.is_mirrored %} flipH="1"{% endif %}><a:off x="0" y="0"/><a:ext cx="{{ cx }}" cy="{{ cy }}"/></a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom></pic:spPr>
  </pic:pic></a:graphicData></a:graphic>
</wp:inline></w:drawing></w:r>
