{#- What a school's template has of its own. Our other styles are added to either. -#}
{%- set layout = document.layout %}
{%- set is_chinese = document.language != "en" -%}
<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<w:styles xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
<w:docDefaults><w:rPrDefault><w:rPr>
  <w:rFonts{% if is_chinese %} w:hint="eastAsia"{% endif %} w:ascii="{{ layout.latin_font }}" w:hAnsi="{{ layout.latin_font }}" w:eastAsia="{{ layout.body_font }}"/>
  <w:sz w:val="{{ (2 * layout.font_size) | whole }}"/><w:lang w:val="en-GB" w:eastAsia="zh-CN"/>
</w:rPr></w:rPrDefault></w:docDefaults>
<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/><w:qFormat/>
  <w:pPr><w:widowControl/><w:spacing w:line="{{ (240 * layout.line_spacing) | whole }}" w:lineRule="auto"/></w:pPr>
</w:style>
</w:styles>
