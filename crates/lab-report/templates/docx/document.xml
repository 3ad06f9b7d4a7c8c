{#- Word is strict about the order of the elements within each w:pPr, w:tblPr and w:sectPr. -#}
{%- set margins = document.layout.margins %}
{%- set width = (21 - margins[1] - margins[3]) | twips %}

{%- macro run(text, style=none) -%}
<w:r>{% if style %}<w:rPr><w:rStyle w:val="{{ style }}"/></w:rPr>{% endif %}<w:t xml:space="preserve">{{ text | replace("\t", "    ") }}</w:t></w:r>
{%- endmacro %}

{%- macro spans(all, code="text-code") %}
  {%- for span in all %}
    {%- if span.style == "plain" %}{{ run(span.text) }}
    {%- elif span.style == "break" %}<w:r><w:br/></w:r>
    {%- else %}{{ run(span.text, code if span.style == "code" else "text-" ~ span.style) }}
    {%- endif %}
  {%- endfor %}
{%- endmacro %}

{%- macro paragraph(style, content="", keep=false) %}
<w:p><w:pPr><w:pStyle w:val="{{ style }}"/>{% if keep %}<w:keepNext/>{% endif %}</w:pPr>{{ content }}</w:p>
{%- endmacro %}

{%- macro item(marker, content, depth) %}
<w:p><w:pPr><w:pStyle w:val="ListParagraph"/><w:ind w:left="{{ 420 * (depth + 1) + 60 }}" w:hanging="{{ 420 if marker else 0 }}"/></w:pPr>
  {%- if marker %}{{ run(marker) }}<w:r><w:tab/></w:r>{% endif %}{{ content }}</w:p>
{%- endmacro %}

{%- macro rule(side, eighths) %}<w:{{ side }} w:val="single" w:sz="{{ eighths }}" w:space="0" w:color="000000"/>{% endmacro %}

{#- Three horizontal lines, as Chinese journals print them. #}
{%- macro table(body) %}
  {%- if body.caption %}{{ paragraph("Caption", run(body.caption), true) }}{% endif %}
<w:tbl><w:tblPr><w:tblW w:w="{{ width }}" w:type="dxa"/><w:jc w:val="center"/><w:tblBorders>{{ rule("top", 12) }}{{ rule("bottom", 12) }}{% if body.has_breaks %}{{ rule("insideH", 2) }}{% endif %}</w:tblBorders><w:tblLayout w:type="fixed"/><w:tblCellMar><w:left w:w="90" w:type="dxa"/><w:right w:w="90" w:type="dxa"/></w:tblCellMar></w:tblPr>
<w:tblGrid>{% for share in body.widths %}<w:gridCol w:w="{{ (width * share) | whole }}"/>{% endfor %}</w:tblGrid>
  {%- for row in [body.header] + body.rows %}
    {%- set is_header, keep = loop.first, loop.first or (body.is_short and not loop.last) %}
<w:tr><w:trPr><w:cantSplit/>{% if is_header %}<w:tblHeader/>{% endif %}</w:trPr>
    {%- for cell in row %}
<w:tc><w:tcPr><w:tcW w:w="{{ (width * body.widths[loop.index0]) | whole }}" w:type="dxa"/>{% if is_header %}<w:tcBorders>{{ rule("bottom", 6) }}</w:tcBorders>{% endif %}</w:tcPr>
      {{- paragraph("TableText", spans(cell, "cell-code"), keep) }}</w:tc>
    {%- endfor %}</w:tr>
  {%- endfor %}
</w:tbl>{{ paragraph("Space") }}
{%- endmacro %}

{#- This is most of a report, so it calls no macro for each line. #}
{%- macro listing(body) %}
  {%- if body.caption %}{{ paragraph("Caption", spans(body.caption), true) }}{% endif %}
  {%- set is_short = body.panes | map(attribute="lines") | map("length") | sum < 16 %}
  {%- for pane in body.panes %}
    {%- if pane.label %}{{ paragraph("Code", run(pane.label, "text-keyword"), true) }}{% endif %}
    {%- for line in pane.lines %}
<w:p><w:pPr><w:pStyle w:val="{{ "NumberedCode" if line.number else "Code" }}"/>{% if is_short %}<w:keepNext/>{% endif %}</w:pPr>
      {%- if line.number %}<w:r><w:rPr><w:rStyle w:val="text-comment"/></w:rPr><w:t>{{ line.number }}</w:t><w:tab/></w:r>{% endif %}
      {%- for token in line.tokens -%}
        <w:r>{% if token.colour != "plain" %}<w:rPr><w:rStyle w:val="text-{{ token.colour }}"/></w:rPr>{% endif %}<w:t xml:space="preserve">{{ token.text | replace("\t", "    ") }}</w:t></w:r>
      {%- endfor %}</w:p>
    {%- endfor %}
  {%- endfor %}{{ paragraph("Space") }}
{%- endmacro %}

{#- A pixel is 9,525 of Word's units for pictures. #}
{%- macro figure(body) %}
  {%- set size %}cx="{{ (9525 * body.width) | whole }}" cy="{{ (9525 * body.height) | whole }}"{% endset %}
<w:p><w:pPr><w:pStyle w:val="Figure"/></w:pPr><w:r><w:drawing><wp:inline>
  <wp:extent {{ size }}/><wp:docPr id="{{ body.name | number }}" name="{{ body.name }}" descr="{{ body.caption }}"/>
  <a:graphic><a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/picture"><pic:pic>
    <pic:nvPicPr><pic:cNvPr id="0" name="{{ body.name }}"/><pic:cNvPicPr/></pic:nvPicPr>
    <pic:blipFill><a:blip r:embed="{{ body.name }}"/><a:stretch><a:fillRect/></a:stretch></pic:blipFill>
    <pic:spPr><a:xfrm><a:off x="0" y="0"/><a:ext {{ size }}/></a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom></pic:spPr>
  </pic:pic></a:graphicData></a:graphic>
</wp:inline></w:drawing></w:r></w:p>{{ paragraph("Caption", run(body.caption)) }}
{%- endmacro %}

{#- Within a list, `depth` counts the lists around it, and `marker` goes before the first block. #}
{%- macro blocks(all, depth=0, marker="") %}
  {%- if marker and (not all or all[0].kind != "paragraph") %}{{ item(marker, "", depth) }}{% endif %}
  {%- for block in all %}
    {%- if block.kind == "subheading" %}{{ paragraph("Heading3", run(block.body)) }}
    {%- elif block.kind == "paragraph" and depth %}{{ item(marker if loop.first else "", spans(block.body), depth) }}
    {%- elif block.kind == "paragraph" %}{{ paragraph("BodyText", spans(block.body)) }}
    {%- elif block.kind == "list" %}
      {%- for each in block.body.items %}
        {{- blocks(each, depth + 1, "•" if block.body.start is none else (block.body.start + loop.index0) ~ ".") }}
      {%- endfor %}
    {%- elif block.kind == "references" %}
      {%- for book in block.body %}{{ item("[" ~ loop.index ~ "]", run(book), 0) }}{% endfor %}
    {%- elif block.kind == "table" %}{{ table(block.body) }}
    {%- elif block.kind == "listing" %}{{ listing(block.body) }}
    {%- elif block.kind == "figure" %}{{ figure(block.body) }}
    {%- elif block.kind == "gap" %}{{ paragraph("Gap", run(block.body, "text-failed")) }}
    {%- endif %}
  {%- endfor %}
{%- endmacro %}

{%- macro title(section) %}{{ run((section.number ~ " " ~ section.title) | trim) }}{% endmacro %}

{%- macro chapter(section, level=1) %}
  {%- set id = section.id | number %}
<w:p><w:pPr><w:pStyle w:val="Heading{{ level }}"/></w:pPr><w:bookmarkStart w:id="{{ id }}" w:name="_Ref{{ id }}"/>{{ title(section) }}<w:bookmarkEnd w:id="{{ id }}"/></w:p>
  {{- blocks(section.blocks) }}
  {%- for child in section.sections %}{{ chapter(child, level + 1) }}{% endfor %}
{%- endmacro %}

{#- Each page number is a field of its own. LibreOffice would not work out those within a TOC field. #}
{%- macro entry(section, level=1) %}
  {%- set id = section.id | number %}
<w:p><w:pPr><w:pStyle w:val="TOC{{ level }}"/></w:pPr><w:hyperlink w:anchor="_Ref{{ id }}">{{ title(section) }}</w:hyperlink><w:r><w:tab/></w:r>
<w:r><w:fldChar w:fldCharType="begin"/></w:r><w:r><w:instrText xml:space="preserve"> PAGEREF _Ref{{ id }} \h </w:instrText></w:r><w:r><w:fldChar w:fldCharType="separate"/></w:r>{{ run("?") }}<w:r><w:fldChar w:fldCharType="end"/></w:r></w:p>
  {%- for child in section.sections %}{{ entry(child, level + 1) }}{% endfor %}
{%- endmacro %}

{#- Ends a stretch of pages, and says how they are numbered. #}
{%- macro pages(numbering=none) -%}
<w:sectPr>{% if numbering %}<w:footerReference w:type="default" r:id="footer"/>{% endif -%}
<w:pgSz w:w="11906" w:h="16838"/><w:pgMar w:top="{{ margins[0] | twips }}" w:right="{{ margins[1] | twips }}" w:bottom="{{ margins[2] | twips }}" w:left="{{ margins[3] | twips }}" w:header="0" w:footer="{{ (margins[2] / 2) | twips }}" w:gutter="0"/>
{%- if numbering %}<w:pgNumType w:fmt="{{ numbering }}" w:start="1"/>{% endif %}</w:sectPr>
{%- endmacro -%}

<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"
  xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"
  xmlns:wp="http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing"
  xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main"
  xmlns:pic="http://schemas.openxmlformats.org/drawingml/2006/picture">
<w:body>
{%- if document.cover %}
  {{- paragraph("Title", run(document.title)) }}{{ paragraph("Subtitle", run(document.cover.subtitle)) }}
  {%- if document.cover.fields %}
    {%- set label_width = 1500 if document.language != "en" else 2300 %}
<w:tbl><w:tblPr><w:tblW w:w="{{ label_width + 4000 }}" w:type="dxa"/><w:jc w:val="center"/><w:tblLayout w:type="fixed"/></w:tblPr><w:tblGrid><w:gridCol w:w="{{ label_width }}"/><w:gridCol w:w="4000"/></w:tblGrid>
    {%- for label, value in document.cover.fields %}
<w:tr><w:tc><w:tcPr><w:tcW w:w="{{ label_width }}" w:type="dxa"/></w:tcPr><w:p><w:pPr><w:pStyle w:val="CoverText"/><w:jc w:val="{{ "left" if document.language == "en" else "distribute" }}"/></w:pPr>{{ run(label) }}</w:p></w:tc>
<w:tc><w:tcPr><w:tcW w:w="4000" w:type="dxa"/><w:tcBorders>{{ rule("bottom", 6) }}</w:tcBorders></w:tcPr>{{ paragraph("CoverText", run(value)) }}</w:tc></w:tr>
    {%- endfor %}
</w:tbl>
  {%- endif %}
<w:p><w:pPr><w:spacing w:before="900"/><w:jc w:val="center"/>{{ pages() }}</w:pPr>{{ spans(document.cover.result) }}</w:p>
{%- endif %}
{%- for section in document.front %}{{ chapter(section) }}{% endfor %}
{%- if document.contents_title %}
  {{- paragraph("TOCHeading", run(document.contents_title)) }}
  {%- for section in document.chapters %}{{ entry(section) }}{% endfor %}
<w:p><w:pPr><w:pStyle w:val="Space"/>{{ pages("upperRoman") }}</w:pPr></w:p>
{%- endif %}
{%- for section in document.chapters %}{{ chapter(section) }}{% endfor %}
{{ pages("decimal") }}
</w:body>
</w:document>
