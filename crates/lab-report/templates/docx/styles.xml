{#- Sizes of type are in half points, and lengths in twentieths of a point. -#}
{%- set layout = document.layout %}
{%- set is_chinese = document.language != "en" %}
{%- set width = (21 - layout.margins[1] - layout.margins[3]) | twips %}

{%- macro style(id, name, size=none, font=none, base="Normal") %}
<w:style w:type="paragraph" w:styleId="{{ id }}"><w:name w:val="{{ name }}"/><w:basedOn w:val="{{ base }}"/>
  {%- if font == "heading" %}<w:next w:val="BodyText"/>{% endif %}<w:qFormat/>
  <w:pPr>{{ caller() }}</w:pPr>
  <w:rPr>
    {%- if font == "heading" %}<w:rFonts w:eastAsia="{{ layout.heading_font }}"/>{% if not is_chinese %}<w:b/>{% endif %}
    {%- elif font == "code" %}<w:rFonts w:hint="default" w:ascii="{{ layout.code_font }}" w:hAnsi="{{ layout.code_font }}"/><w:noProof/>
    {%- endif %}
    {%- if size %}<w:sz w:val="{{ size }}"/>{% endif -%}
  </w:rPr>
</w:style>
{%- endmacro %}

{%- macro spacing(before, after) -%}
<w:spacing w:before="{{ before }}" w:after="{{ after }}" w:line="240" w:lineRule="auto"/>
{%- endmacro %}

{%- macro frame(colour) -%}
<w:pBdr>{% for side in ["top", "left", "bottom", "right"] %}<w:{{ side }} w:val="single" w:sz="4" w:space="3" w:color="{{ colour }}"/>{% endfor %}</w:pBdr>
{%- endmacro -%}

<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<w:styles xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
<w:docDefaults><w:rPrDefault><w:rPr>
  <w:rFonts{% if is_chinese %} w:hint="eastAsia"{% endif %} w:ascii="{{ layout.latin_font }}" w:hAnsi="{{ layout.latin_font }}" w:eastAsia="{{ layout.body_font }}"/>
  <w:sz w:val="{{ (2 * layout.font_size) | whole }}"/><w:lang w:val="en-GB" w:eastAsia="zh-CN"/>
</w:rPr></w:rPrDefault></w:docDefaults>
<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/><w:qFormat/>
  <w:pPr><w:widowControl/><w:spacing w:line="{{ (240 * layout.line_spacing) | whole }}" w:lineRule="auto"/></w:pPr>
</w:style>
{%- call style("BodyText", "Body Text") %}
  {%- if is_chinese %}<w:ind w:firstLineChars="200" w:firstLine="{{ (40 * layout.font_size) | whole }}"/><w:jc w:val="both"/>
  {%- else %}<w:spacing w:after="100"/>
  {%- endif %}
{%- endcall %}
{%- call style("ListParagraph", "List Paragraph") %}{% endcall %}
{%- call style("Heading1", "heading 1", 32, "heading") %}<w:keepNext/><w:pageBreakBefore/>{{ spacing(120, 300) }}<w:jc w:val="center"/><w:outlineLvl w:val="0"/>{% endcall %}
{%- call style("Heading2", "heading 2", 28, "heading") %}<w:keepNext/>{{ spacing(280, 160) }}<w:outlineLvl w:val="1"/>{% endcall %}
{%- call style("Heading3", "heading 3", 24, "heading") %}<w:keepNext/>{{ spacing(180, 120) }}<w:outlineLvl w:val="2"/>{% endcall %}
{%- call style("TOCHeading", "TOC Heading", base="Heading1") %}<w:outlineLvl w:val="9"/>{% endcall %}
{%- call style("TOC1", "toc 1", font="heading") %}<w:tabs><w:tab w:val="right" w:leader="dot" w:pos="{{ width }}"/></w:tabs>{{ spacing(120, 40) }}{% endcall %}
{%- call style("TOC2", "toc 2") %}<w:tabs><w:tab w:val="right" w:leader="dot" w:pos="{{ width }}"/></w:tabs>{{ spacing(0, 40) }}<w:ind w:left="420"/>{% endcall %}
{%- call style("Title", "Title", 52, "heading") %}{{ spacing(2000, 400) }}<w:jc w:val="center"/>{% endcall %}
{%- call style("Subtitle", "Subtitle", 32) %}{{ spacing(0, 1600) }}<w:jc w:val="center"/>{% endcall %}
{%- call style("CoverText", "Cover Text", 28) %}{{ spacing(200, 0) }}<w:jc w:val="center"/>{% endcall %}
{%- call style("Caption", "caption", 21) %}<w:keepLines/>{{ spacing(120, 120) }}<w:jc w:val="center"/>{% endcall %}
{%- call style("Figure", "Figure") %}<w:keepNext/>{{ spacing(160, 0) }}<w:jc w:val="center"/>{% endcall %}
{%- call style("TableText", "Table Text", 21) %}{{ spacing(30, 30) }}{% endcall %}
{%- call style("Code", "Code", 16, "code") %}{{ frame("BBBBBB") }}<w:shd w:val="clear" w:color="auto" w:fill="F6F7F9"/><w:autoSpaceDE w:val="0"/><w:autoSpaceDN w:val="0"/>{{ spacing(0, 0) }}{% endcall %}
{%- call style("NumberedCode", "Numbered Code", base="Code") %}<w:tabs><w:tab w:val="left" w:pos="440"/></w:tabs><w:ind w:left="800" w:hanging="800"/>{% endcall %}
{%- call style("Gap", "Not Written") %}{{ frame("B3261E") }}{{ spacing(160, 160) }}{% endcall %}
{%- call style("Space", "Space", 12) %}{{ spacing(0, 0) }}{% endcall %}
{%- call style("Footer", "footer", 21) %}{{ spacing(0, 0) }}<w:jc w:val="center"/>{% endcall %}

{#- One for each style of a span and each colour of a token. #}
{%- for id, bold, colour in [("strong", true, none), ("passed", false, "17692F"), ("failed", true, "B3261E"), ("comment", false, "5D6670"), ("keyword", true, "8A2A84"), ("literal", false, "17692F"), ("name", false, "1D4E89"), ("missing", false, "17692F"), ("extra", false, "B3261E")] %}
<w:style w:type="character" w:styleId="text-{{ id }}"><w:name w:val="Text {{ id }}"/><w:rPr>{% if bold %}<w:b/>{% endif %}{% if colour %}<w:color w:val="{{ colour }}"/>{% endif %}</w:rPr></w:style>
{%- endfor %}
<w:style w:type="character" w:styleId="text-emphasis"><w:name w:val="Text emphasis"/><w:rPr><w:i/></w:rPr></w:style>
<w:style w:type="character" w:styleId="text-citation"><w:name w:val="Text citation"/><w:rPr><w:vertAlign w:val="superscript"/></w:rPr></w:style>
<w:style w:type="character" w:styleId="text-code"><w:name w:val="Text code"/><w:rPr><w:rFonts w:ascii="{{ layout.code_font }}" w:hAnsi="{{ layout.code_font }}"/><w:noProof/><w:sz w:val="{{ (1.65 * layout.font_size) | whole }}"/></w:rPr></w:style>
<w:style w:type="character" w:styleId="cell-code"><w:name w:val="Table code"/><w:basedOn w:val="text-code"/><w:rPr><w:sz w:val="17"/></w:rPr></w:style>
</w:styles>
