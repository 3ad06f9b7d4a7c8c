{#- The cover, and the pages around the text. -#}
{%- set margins = document.layout.margins %}

{%- macro run(text, style=none) -%}
<w:r>{% if style %}<w:rPr><w:rStyle w:val="{{ style }}"/></w:rPr>{% endif %}<w:t xml:space="preserve">{{ text }}</w:t></w:r>
{%- endmacro %}

{%- macro paragraph(style, content) %}
<w:p><w:pPr><w:pStyle w:val="{{ style }}"/></w:pPr>{{ content }}</w:p>
{%- endmacro %}

{#- Ends a stretch of pages, and says how they are numbered. #}
{%- macro pages(numbering=none) -%}
<w:sectPr>{% if numbering and document.header %}<w:headerReference w:type="default" r:id="header"/>{% endif -%}
{% if numbering %}<w:footerReference w:type="default" r:id="footer"/>{% endif -%}
<w:pgSz w:w="11906" w:h="16838"/><w:pgMar w:top="{{ margins[0] | twips }}" w:right="{{ margins[1] | twips }}" w:bottom="{{ margins[2] | twips }}" w:left="{{ margins[3] | twips }}" w:header="{{ (margins[0] / 2) | twips }}" w:footer="{{ (margins[2] / 2) | twips }}" w:gutter="0"/>
{%- if numbering %}<w:pgNumType w:fmt="{{ numbering }}" w:start="1"/>{% endif %}</w:sectPr>
{%- endmacro -%}

<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"
  xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships">
<w:body>
{%- if document.cover %}
  {%- if logo %}
<w:p><w:pPr><w:pStyle w:val="Figure"/></w:pPr>{{ logo | safe }}</w:p>
  {%- endif %}
<w:p><w:pPr><w:pStyle w:val="Title"/>{% if logo %}<w:spacing w:before="600"/>{% endif %}</w:pPr>{{ run(document.title) }}</w:p>
  {{- paragraph("Subtitle", run(document.cover.subtitle)) }}
  {%- if document.cover.fields %}
    {%- set label_width = 1500 if document.language != "en" else 2300 %}
<w:tbl><w:tblPr><w:tblW w:w="{{ label_width + 4000 }}" w:type="dxa"/><w:jc w:val="center"/><w:tblLayout w:type="fixed"/></w:tblPr><w:tblGrid><w:gridCol w:w="{{ label_width }}"/><w:gridCol w:w="4000"/></w:tblGrid>
    {%- for label, value in document.cover.fields %}
<w:tr><w:tc><w:tcPr><w:tcW w:w="{{ label_width }}" w:type="dxa"/></w:tcPr><w:p><w:pPr><w:pStyle w:val="CoverText"/><w:jc w:val="{{ "left" if document.language == "en" else "distribute" }}"/></w:pPr>{{ run(label) }}</w:p></w:tc>
<w:tc><w:tcPr><w:tcW w:w="4000" w:type="dxa"/><w:tcBorders><w:bottom w:val="single" w:sz="6" w:space="0" w:color="000000"/></w:tcBorders></w:tcPr>{{ paragraph("CoverText", run(value)) }}</w:tc></w:tr>
    {%- endfor %}
</w:tbl>
  {%- endif %}
<w:p><w:pPr><w:spacing w:before="900"/><w:jc w:val="center"/>{{ pages() }}</w:pPr>{% for span in document.cover.result %}{{ run(span.text, "text-" ~ span.style) }}{% endfor %}</w:p>
{%- endif %}
{%- if contents %}{{ contents | safe }}
<w:p><w:pPr><w:pStyle w:val="Space"/>{{ pages("upperRoman") }}</w:pPr></w:p>
{%- endif %}
{{- chapters | safe }}
{{ pages("decimal") }}
</w:body>
</w:document>
