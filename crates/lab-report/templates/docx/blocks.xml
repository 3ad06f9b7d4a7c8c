{#- The blocks of one section. Word is strict about the order of the elements within w:pPr and w:tblPr. -#}
{%- macro run(text, style=none) -%}
<w:r>{% if style %}<w:rPr><w:rStyle w:val="{{ prefix }}{{ style }}"/></w:rPr>{% endif %}<w:t xml:space="preserve">{{ text | replace("\t", "    ") }}</w:t></w:r>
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
<w:p><w:pPr><w:pStyle w:val="{{ body_style if style == "BodyText" else prefix ~ style }}"/>{% if keep %}<w:keepNext/>{% endif %}</w:pPr>{{ content }}</w:p>
{%- endmacro %}

{%- macro item(marker, content, depth) %}
<w:p><w:pPr><w:pStyle w:val="{{ prefix }}ListParagraph"/><w:ind w:left="{{ 420 * (depth + 1) + 60 }}" w:hanging="{{ 420 if marker else 0 }}"/></w:pPr>
  {%- if marker %}{{ run(marker) }}<w:r><w:tab/></w:r>{% endif %}{{ content }}</w:p>
{%- endmacro %}

{%- macro rule(side, eighths) %}<w:{{ side }} w:val="single" w:sz="{{ eighths }}" w:space="0" w:color="000000"/>{% endmacro %}

{#- Three horizontal lines, as Chinese journals print them. #}
{%- macro table(body) %}
  {%- if body.caption %}{{ paragraph("Caption", body.caption | caption, true) }}{% endif %}
<w:tbl><w:tblPr><w:tblW w:w="{{ width }}" w:type="dxa"/><w:jc w:val="center"/><w:tblBorders>{{ rule("top", 12) }}{{ rule("bottom", 12) }}{% if body.has_breaks %}{{ rule("insideH", 2) }}{% endif %}</w:tblBorders><w:tblLayout w:type="fixed"/><w:tblCellMar><w:left w:w="90" w:type="dxa"/><w:right w:w="90" w:type="dxa"/></w:tblCellMar></w:tblPr>
<w:tblGrid>{% for share in body.widths %}<w:gridCol w:w="{{ (width * share) | whole }}"/>{% endfor %}</w:tblGrid>
  {%- for row in [body.header] + body.rows %}
    {%- set is_header, keep = loop.first, not loop.last and (loop.index <= 2 or body.is_short) %}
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
  {%- if body.caption %}{{ paragraph("Caption", (body.caption[0].text | caption ~ spans(body.caption[1:])) | safe, true) }}{% endif %}
  {%- set is_short = body.panes | map(attribute="lines") | map("length") | sum < 16 %}
  {%- for pane in body.panes %}
    {%- if pane.label %}{{ paragraph("Code", run(pane.label, "text-keyword"), true) }}{% endif %}
    {%- set is_last_pane = loop.last %}
    {%- for line in pane.lines %}
      {%- set keep = not (loop.last and is_last_pane) and (is_short or loop.index <= 2 or loop.revindex in [2, 3]) %}
<w:p><w:pPr><w:pStyle w:val="{{ prefix }}{{ "NumberedCode" if line.number else "Code" }}"/>{% if keep %}<w:keepNext/>{% endif %}</w:pPr>
      {%- if line.number %}<w:r><w:rPr><w:rStyle w:val="{{ prefix }}text-comment"/></w:rPr><w:t>{{ line.number }}</w:t><w:tab/></w:r>{% endif %}
      {%- for token in line.tokens -%}
        <w:r>{% if token.colour != "plain" %}<w:rPr><w:rStyle w:val="{{ prefix }}text-{{ token.colour }}"/></w:rPr>{% endif %}<w:t xml:space="preserve">{{ token.text | replace("\t", "    ") }}</w:t></w:r>
      {%- endfor %}</w:p>
    {%- endfor %}
  {%- endfor %}{{ paragraph("Space") }}
{%- endmacro %}

{%- macro figure(body) %}
<w:p><w:pPr><w:pStyle w:val="{{ prefix }}Figure"/></w:pPr>{{ pictures[body.name] | safe }}</w:p>{{ paragraph("Caption", body.caption | caption) }}
{%- endmacro %}

{#- Within a list, `depth` counts the lists around it, and `marker` goes before the first block. #}
{%- macro blocks(all, depth=0, marker="") %}
  {%- if marker and (not all or all[0].kind != "paragraph") %}{{ item(marker, "", depth) }}{% endif %}
  {%- for block in all %}
    {%- if block.kind == "subheading" %}{{ paragraph("Heading3", run(block.body)) }}
    {%- elif block.kind == "paragraph" and depth %}{{ item(marker if loop.first else "", spans(block.body), depth) }}
    {%- elif block.kind == "paragraph" %}{{ paragraph("BodyText", spans(block.body), loop.index0 in lead_ins) }}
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

{{- blocks(all) }}
