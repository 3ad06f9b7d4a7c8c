{#- Sizes of type are in half points, and lengths in twentieths of a point. -#}
{%- set layout = document.layout %}
{%- set is_chinese = document.language != "en" %}

{%- macro style(id, name, size=none, font=none, base=normal) %}
<w:style w:type="paragraph" w:styleId="{{ prefix }}{{ id }}"><w:name w:val="{{ "Report " if prefix }}{{ name }}"/>{% if base %}<w:basedOn w:val="{{ base }}"/>{% endif %}
  {%- if font == "heading" %}<w:next w:val="{{ body_style }}"/>{% endif %}<w:qFormat/>
  <w:pPr>{{ caller() }}</w:pPr>
  <w:rPr>
    {%- if font == "heading" %}<w:rFonts w:eastAsia="{{ layout.heading_font }}"/>{% if not is_chinese %}<w:b/>{% endif %}
    {%- elif font == "code" %}<w:rFonts w:hint="default" w:ascii="{{ layout.code_font }}" w:hAnsi="{{ layout.code_font }}"/><w:noProof/>
    {%- endif %}
    {%- if size %}<w:sz w:val="{{ size }}"/>{% endif -%}
  </w:rPr>
</w:style>
{%- endmacro %}

{#- With a least height for the lines, the pages break in the same places whichever font is used.
    The indents undo those that a template's own styles may have. #}
{%- macro spacing(before, after, line, left=0, rule="atLeast") -%}
<w:snapToGrid w:val="0"/><w:spacing w:before="{{ before }}" w:after="{{ after }}" w:line="{{ line }}" w:lineRule="{{ rule }}"/><w:ind w:left="{{ left }}" w:firstLineChars="0" w:firstLine="0"/>
{%- endmacro %}

{%- macro frame(colour) -%}
<w:pBdr>{% for side in ["top", "left", "bottom", "right"] %}<w:{{ side }} w:val="single" w:sz="4" w:space="3" w:color="{{ colour }}"/>{% endfor %}</w:pBdr>
{%- endmacro %}

{%- macro numbered(level, list) -%}
<w:numPr><w:ilvl w:val="{{ level }}"/><w:numId w:val="{{ list }}"/></w:numPr>
{%- endmacro %}

<w:style w:type="paragraph" w:styleId="{{ prefix }}Text"><w:name w:val="Report Text"/>{% if text_base %}<w:basedOn w:val="{{ text_base }}"/>{% endif %}{{ text_properties | safe }}</w:style>
{%- call style("BodyText", "Body Text", base=prefix ~ "Text") %}
  {%- if is_chinese %}<w:ind w:firstLineChars="200" w:firstLine="{{ (40 * font_size) | whole }}"/><w:jc w:val="both"/>
  {%- else %}<w:spacing w:after="100"/>
  {%- endif %}
{%- endcall %}
{%- call style("ListParagraph", "List Paragraph", base=prefix ~ "Text") %}<w:ind w:firstLineChars="0" w:firstLine="0"/>{% endcall %}
{%- call style("Heading1", "heading 1", 32, "heading") %}<w:keepNext/><w:pageBreakBefore/>{{ numbered(0, list) }}{{ spacing(360, 300, 470) }}<w:jc w:val="center"/><w:outlineLvl w:val="0"/>{% endcall %}
{%- call style("Heading2", "heading 2", 28, "heading") %}<w:keepNext/>{{ numbered(1, list) }}{{ spacing(260, 140, 410) }}<w:outlineLvl w:val="1"/>{% endcall %}
{%- call style("Heading3", "heading 3", (2 * font_size) | whole, "heading") %}<w:keepNext/>{{ spacing(160, 100, 350) }}{% if not prefix %}<w:outlineLvl w:val="2"/>{% endif %}{% endcall %}
{%- call style("TOCHeading", "TOC Heading", 32, "heading") %}<w:keepNext/><w:pageBreakBefore/>{{ spacing(360, 300, 470) }}<w:jc w:val="center"/>{% endcall %}
{%- set leader %}<w:tabs><w:tab w:val="right" w:leader="dot" w:pos="{{ width }}"/></w:tabs>{% endset %}
{%- call style("TOC1", "toc 1", font="heading", base=prefix ~ "Text") %}{{ leader }}{{ spacing(100, 20, 350) }}{% endcall %}
{%- call style("TOC2", "toc 2", base=prefix ~ "Text") %}{{ leader }}{{ spacing(0, 20, 350, 420) }}{% endcall %}
{%- call style("TOC3", "toc 3", base=prefix ~ "Text") %}{{ leader }}{{ spacing(0, 20, 350, 840) }}{% endcall %}
{%- if not prefix %}
  {%- call style("Title", "Title", 52, "heading") %}{{ spacing(2000, 400, 0) }}<w:jc w:val="center"/>{% endcall %}
  {%- call style("Subtitle", "Subtitle", 32) %}{{ spacing(0, 1600, 0) }}<w:jc w:val="center"/>{% endcall %}
  {%- call style("CoverText", "Cover Text", 28) %}{{ spacing(200, 0, 0) }}<w:jc w:val="center"/>{% endcall %}
  {%- call style("Header", "header", 18) %}<w:pBdr><w:bottom w:val="single" w:sz="4" w:space="1" w:color="000000"/></w:pBdr>{{ spacing(0, 0, 0) }}<w:jc w:val="center"/>{% endcall %}
{%- endif %}
{%- call style("Caption", "caption", none if caption_base else 21, base=caption_base or normal) %}<w:keepLines/>{{ spacing(120, 120, 310) }}<w:jc w:val="center"/>{% endcall %}
{%- call style("Figure", "Figure") %}<w:keepNext/>{{ spacing(160, 0, 0) }}<w:jc w:val="center"/>{% endcall %}
{%- call style("TableText", "Table Text", 21) %}{{ spacing(15, 15, 310) }}<w:jc w:val="left"/>{% endcall %}
{%- call style("Code", "Code", 16, "code") %}{{ frame("BBBBBB") }}<w:shd w:val="clear" w:color="auto" w:fill="F6F7F9"/><w:autoSpaceDE w:val="0"/><w:autoSpaceDN w:val="0"/>{{ spacing(0, 0, 210, rule="exact") }}<w:jc w:val="left"/>{% endcall %}
{%- call style("NumberedCode", "Numbered Code", base=prefix ~ "Code") %}<w:tabs><w:tab w:val="left" w:pos="440"/></w:tabs><w:ind w:left="800" w:hanging="800"/>{% endcall %}
{%- call style("Gap", "Not Written", base=prefix ~ "Text") %}{{ frame("B3261E") }}{{ spacing(160, 160, 350) }}{% endcall %}
{%- call style("Space", "Space", 12) %}{{ spacing(0, 0, 140) }}{% endcall %}
{%- call style("Footer", "footer", 21) %}{{ spacing(0, 0, 0) }}<w:jc w:val="center"/>{% endcall %}

{#- One for each style of a span and each colour of a token. #}
{%- for id, bold, colour in [("strong", true, none), ("passed", false, "17692F"), ("failed", true, "B3261E"), ("comment", false, "5D6670"), ("keyword", true, "8A2A84"), ("literal", false, "17692F"), ("name", false, "1D4E89"), ("missing", false, "17692F"), ("extra", false, "B3261E")] %}
<w:style w:type="character" w:styleId="{{ prefix }}text-{{ id }}"><w:name w:val="{{ "Report " if prefix }}Text {{ id }}"/><w:rPr>{% if bold %}<w:b/>{% endif %}{% if colour %}<w:color w:val="{{ colour }}"/>{% endif %}</w:rPr></w:style>
{%- endfor %}
<w:style w:type="character" w:styleId="{{ prefix }}text-emphasis"><w:name w:val="{{ "Report " if prefix }}Text emphasis"/><w:rPr><w:i/></w:rPr></w:style>
<w:style w:type="character" w:styleId="{{ prefix }}text-citation"><w:name w:val="{{ "Report " if prefix }}Text citation"/><w:rPr><w:vertAlign w:val="superscript"/></w:rPr></w:style>
<w:style w:type="character" w:styleId="{{ prefix }}text-code"><w:name w:val="{{ "Report " if prefix }}Text code"/><w:rPr><w:rFonts w:ascii="{{ layout.code_font }}" w:hAnsi="{{ layout.code_font }}"/><w:noProof/><w:sz w:val="{{ (1.65 * font_size) | whole }}"/></w:rPr></w:style>
<w:style w:type="character" w:styleId="{{ prefix }}cell-code"><w:name w:val="{{ "Report " if prefix }}Table code"/><w:basedOn w:val="{{ prefix }}text-code"/><w:rPr><w:sz w:val="17"/></w:rPr></w:style>
